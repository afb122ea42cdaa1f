package dev.relation.server.grpc;

import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.grpc.server.autoconfigure.security.GrpcServerOAuth2ResourceServerAutoConfiguration;
import org.springframework.boot.grpc.server.autoconfigure.security.GrpcServerSecurityAutoConfiguration;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.grpc.server.ServerBuilderCustomizer;

/** Boot's own gRPC security is left out: it would close the health check, and refuse without our error details. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(GrpcLimits.class)
@ImportAutoConfiguration(
        exclude = {GrpcServerSecurityAutoConfiguration.class, GrpcServerOAuth2ResourceServerAutoConfiguration.class})
class GrpcConfiguration {
    @Bean
    ServerBuilderCustomizer<NettyServerBuilder> grpcTransport(GrpcLimits limits) {
        return server -> server.executor(Thread::startVirtualThread)
                .maxConcurrentCallsPerConnection(limits.maxCallsPerConnection());
    }

    /** Runs before the server stops, which then waits for unary calls only. */
    @Bean
    ApplicationListener<ContextClosedEvent> grpcDrain(HealthStatusManager health, StreamingCalls streams) {
        return _ -> {
            health.enterTerminalState();
            streams.endAll();
        };
    }
}
