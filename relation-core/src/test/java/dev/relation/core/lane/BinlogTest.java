package dev.relation.core.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BinlogTest {
    private static final Optional<Duration> AN_HOUR = Optional.of(Duration.ofHours(1));

    private final Mark lane = new Mark(0, upTo(50), 1_000_000);

    @Test
    void theHeadroomIsTheRetentionLessTheLag() {
        var binlog = new Origin.Binlog(AN_HOUR, upTo(50));

        assertThat(binlog.headroomSeconds(lane, lane.heartbeat() + 600_000)).isEqualTo(3000);
        assertThat(binlog.headroomSeconds(lane, lane.heartbeat() + 4_000_000)).isZero();
    }

    @Test
    void aPurgeByHandLeavesNone() {
        assertThat(new Origin.Binlog(AN_HOUR, upTo(51)).headroomSeconds(lane, lane.heartbeat()))
                .isZero();
    }

    @Test
    void aBinlogThatNeverExpiresHasNoEnd() {
        assertThat(new Origin.Binlog(Optional.empty(), GtidSet.EMPTY).headroomSeconds(lane, lane.heartbeat()))
                .isInfinite();
    }

    private static GtidSet upTo(int last) {
        return GtidSet.parse("00000000-0000-0000-0000-000000000001:1-" + last);
    }
}
