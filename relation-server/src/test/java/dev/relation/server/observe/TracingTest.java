package dev.relation.server.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** No span is ended here, so nothing is sent. */
class TracingTest {
    private static final String ENDPOINT = "http://collector.invalid/v1/traces";

    @Test
    void withoutAnEndpointNotEvenTheHeaderIsRead() {
        Tracing tracing = new ObserveConfiguration().tracing("relation", new TracingSettings("", Map.of(), 1, 1));

        assertThat(tracing.begin(() -> {
                    throw new AssertionError();
                }))
                .isEmpty();
    }

    @Test
    void theRateAndTheLimitBothBoundTheTraces() {
        assertThat(tracedOfAThousand(0, 1000)).isZero();
        assertThat(tracedOfAThousand(1, 1000)).isEqualTo(1000);
        assertThat(tracedOfAThousand(1, 5)).isBetween(5L, 100L);
    }

    @Test
    void aWrongSettingIsNamed() {
        assertThatThrownBy(() -> new TracingSettings("collector:4318", Map.of(), 1, 1))
                .hasMessageStartingWith("relation.tracing.endpoint");
        assertThatThrownBy(() -> new TracingSettings(ENDPOINT, Map.of(), 10, 1))
                .hasMessageStartingWith("relation.tracing.sample-rate");
    }

    private static long tracedOfAThousand(double rate, int limit) {
        try (var tracing = new Tracing.Otlp("relation", new TracingSettings(ENDPOINT, Map.of(), rate, limit))) {
            return IntStream.range(0, 1000)
                    .filter(_ -> tracing.begin(() -> null).isPresent())
                    .count();
        }
    }
}
