package dev.relation.server.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SamplerTest {
    @Test
    void aSeriesComesAndGoesWithItsSamples() {
        var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        var samples =
                new AtomicReference<>(List.of(Metric.LANE_STATE.of(1, "state", "behind"), Metric.REBUILDS_TOTAL.of(1)));
        try (var _ = new Sampler("lanes", Duration.ofMillis(1), registry, samples::get)) {
            await().until(() -> registry.scrape().contains("behind"));

            samples.set(List.of(Metric.LANE_STATE.of(1, "state", "streaming"), Metric.REBUILDS_TOTAL.of(2)));

            await().untilAsserted(() -> assertThat(registry.scrape())
                    .contains("relation_lane_state{state=\"streaming\"} 1")
                    .contains("relation_rebuilds_total counter", "relation_rebuilds_total 2")
                    .doesNotContain("behind"));
        }
    }
}
