package dev.relation.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Ending;
import io.grpc.Status;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecentReadsTest {
    private final MockClock clock = new MockClock();
    private final CallMeters meters = new CallMeters(new SimpleMeterRegistry());
    private final RecentReads reads = new RecentReads(meters, clock);

    @Test
    void bothProtocolsCountAndCallsWithNoSourceDoNot() {
        reads.tally();
        call("redis");
        meters.record(new Ending.Grpc("List", Status.Code.OK, "redis", true), 0);
        call("none");
        clock.addSeconds(1);

        assertThat(reads.tally())
                .isEqualTo(new RecentReads.Tally(
                        1000, Map.of("local", 0L, "redis", 2L, "mysql", 0L, "neo4j", 0L, "search", 0L)));
    }

    @Test
    void onlyTheLastFiveSecondsCountHoweverOftenItIsAsked() {
        for (int tenth = 0; tenth < 200; tenth++) {
            reads.tally();
            call("local");
            clock.add(Duration.ofMillis(100));
        }

        assertThat(reads.tally().windowMs()).isEqualTo(5000);
        assertThat(reads.tally().bySource()).containsEntry("local", 50L);
    }

    @Test
    void theCountStartsAgainAfterALongPause() {
        reads.tally();
        call("local");
        clock.addSeconds(61);

        assertThat(reads.tally().windowMs()).isZero();
        assertThat(reads.tally().bySource()).containsEntry("local", 0L);
    }

    private void call(String source) {
        meters.record(new Ending.Http("GET", "/v1/stats", 200, source, false), 0);
    }
}
