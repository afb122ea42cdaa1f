package dev.relation.server.observe;

import static java.util.stream.Collectors.toMap;

import dev.relation.core.guard.Guarded;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Lanes;
import dev.relation.core.reconcile.History;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Status;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.write.job.JobStore;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Provides what watches the calls and the stores. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(TracingSettings.class)
class ObserveConfiguration {
    private static final Duration IN_MEMORY = Duration.ofSeconds(1);
    private static final Duration OF_STORES = Duration.ofSeconds(3);
    private static final Duration OF_SHARDS = Duration.ofSeconds(10);

    /** Unlike DOWN, it is answered with 200. */
    private static final String DEGRADED = "DEGRADED";

    @Bean
    CallMeters callMeters(MeterRegistry registry) {
        return new CallMeters(registry);
    }

    @Bean
    Tracing tracing(@Value("${spring.application.name}") String service, TracingSettings settings) {
        return settings.endpoint().isEmpty() ? new Tracing.Off() : new Tracing.Otlp(service, settings);
    }

    @Bean
    LaneWatch laneWatch(Lanes lanes, LaneBoard board, Monitor monitor) {
        return new LaneWatch(lanes, board, monitor);
    }

    @Bean
    StoreWatch storeWatch(Monitor monitor, List<Guarded> stores) {
        return new StoreWatch(monitor, stores);
    }

    /** These ask no server, so no dead store makes them late. */
    @Bean
    Sampler memorySampler(
            MeterRegistry registry, LaneWatch laneWatch, StoreWatch stores, Lanes lanes, History history) {
        var drift = new DriftWatch(lanes, history);
        return new Sampler(
                "the lanes",
                IN_MEMORY,
                registry,
                () -> Stream.of(laneWatch.lanes(), stores.guards(), drift.drift())
                        .flatMap(List::stream)
                        .toList());
    }

    @Bean
    Sampler storeSampler(MeterRegistry registry, StoreWatch stores) {
        return new Sampler("the stores", OF_STORES, registry, stores::probes);
    }

    @Bean
    Sampler binlogSampler(MeterRegistry registry, LaneWatch lanes) {
        return new Sampler("the binlogs", OF_STORES, registry, lanes::binlogs);
    }

    @Bean
    Sampler jobSampler(MeterRegistry registry, SlotMap slots, JobStore jobs) {
        return new Sampler("the jobs", OF_SHARDS, registry, new JobWatch(slots, jobs)::jobs);
    }

    /** Never DOWN: an instance answers with any one store out, and another instance would do no better. */
    @Bean
    HealthIndicator lanesHealthIndicator(Monitor monitor) {
        return () -> {
            Map<String, Status.LaneState> troubled = monitor.lanes().stream()
                    .filter(lane -> lane.state() != Status.LaneState.STREAMING)
                    .collect(toMap(lane -> lane.lane().toString(), Status.LaneStatus::state));
            return (troubled.isEmpty() ? Health.up() : Health.status(DEGRADED))
                    .withDetails(troubled)
                    .build();
        };
    }
}
