package dev.relation.server.grpc;

import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.grpc.server.autoconfigure.security.GrpcServerOAuth2ResourceServerAutoConfiguration;
import org.springframework.boot.grpc.server.autoconfigure.security.GrpcServerSecurityAutoConfiguration;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.grpc.server.ServerBuilderCustomizer;

/** Boot's own gRPC security is left out: it would close the health check, and refuse without our error details. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(GrpcLimits.class)
@ImportAutoConfiguration(
        exclude = {GrpcServerSecurityAutoConfiguration.class, GrpcServerOAuth2ResourceServerAutoConfiguration.class})
class GrpcConfiguration {
    /** More wait in the client. */
    private static final int MAX_CALLS_PER_CONNECTION = 1024;

    private final HealthStatusManager health = new HealthStatusManager();

    @Bean
    ServerBuilderCustomizer<NettyServerBuilder> grpcTransport() {
        return server ->
                server.executor(Thread::startVirtualThread).maxConcurrentCallsPerConnection(MAX_CALLS_PER_CONNECTION);
    }

    @Bean
    HealthStatusManager grpcHealth() {
        health.setStatus(HealthStatusManager.SERVICE_NAME_ALL_SERVICES, ServingStatus.NOT_SERVING);
        return health;
    }

    /** The port opens before the instance is ready, so a probe must not take an open port for readiness. */
    @EventListener
    void followReadiness(AvailabilityChangeEvent<ReadinessState> event) {
        health.setStatus(
                HealthStatusManager.SERVICE_NAME_ALL_SERVICES,
                event.getState() == ReadinessState.ACCEPTING_TRAFFIC
                        ? ServingStatus.SERVING
                        : ServingStatus.NOT_SERVING);
    }

    /** Runs before the server stops, which then waits for unary calls only. */
    @Bean
    ApplicationListener<ContextClosedEvent> grpcDrain(StreamingCalls streams) {
        return _ -> {
            health.enterTerminalState();
            streams.endAll();
        };
    }
}
