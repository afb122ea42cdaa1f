package dev.relation.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PaceTest {
    private static final long MS = 1_000_000;

    private final Pace pace = new Pace(Copy.NEO4J, new LaneBoard());
    private long now = System.nanoTime();

    @Test
    void afterAQuietTimeThreeBatchesGoAtOnceAndTheFourthWaits() {
        assertThat(gapsMs(60_000, 1, 1)).containsExactly(0L);

        assertThat(gapsMs(0, 1, 4)).containsExactly(0L, 0L, 0L, 40L);
    }

    @Test
    void aBusyLaneWaitsAsLongAsTwelveChangesTakeToGatherWithinItsBounds() {
        assertThat(gapsMs(10, 1, 10)).endsWith(120L);
        assertThat(gapsMs(10, 100, 1)).containsExactly(40L);
        assertThat(gapsMs(40, 1, 1)).containsExactly(200L);
    }

    @Test
    void aLaneThatIsBehindDoesNotWait() {
        assertThat(gapsMs(1, 499, 10)).endsWith(40L);
        assertThat(gapsMs(1, 500, 1)).containsExactly(0L);
    }

    private List<Long> gapsMs(long everyMs, int changes, int batches) {
        return Stream.generate(() -> {
                    now += everyMs * MS;
                    return pace.gapAfter(now, changes) / MS;
                })
                .limit(batches)
                .toList();
    }
}
