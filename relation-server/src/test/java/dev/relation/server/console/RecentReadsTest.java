package dev.relation.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecentReadsTest {
    private final MockClock clock = new MockClock();
    private final MeterRegistry meters = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);
    private final RecentReads reads = new RecentReads(meters);

    @Test
    void bothProtocolsCountAndCallsWithNoSourceDoNot() {
        reads.tally();
        call("http", "redis");
        call("grpc", "redis");
        call("http", "none");
        clock.addSeconds(1);

        assertThat(reads.tally())
                .isEqualTo(new RecentReads.Tally(
                        1000, Map.of("local", 0L, "redis", 2L, "mysql", 0L, "neo4j", 0L, "search", 0L)));
    }

    @Test
    void onlyTheLastFiveSecondsCountHoweverOftenItIsAsked() {
        for (int tenth = 0; tenth < 200; tenth++) {
            reads.tally();
            call("http", "local");
            clock.add(Duration.ofMillis(100));
        }

        assertThat(reads.tally().windowMs()).isEqualTo(5000);
        assertThat(reads.tally().bySource()).containsEntry("local", 50L);
    }

    @Test
    void theCountStartsAgainAfterALongPause() {
        reads.tally();
        call("http", "local");
        clock.addSeconds(61);

        assertThat(reads.tally().windowMs()).isZero();
        assertThat(reads.tally().bySource()).containsEntry("local", 0L);
    }

    private void call(String protocol, String source) {
        meters.timer(protocol + ".server.requests", "source", source).record(Duration.ZERO);
    }
}
