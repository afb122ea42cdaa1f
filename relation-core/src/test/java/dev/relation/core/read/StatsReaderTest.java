package dev.relation.core.read;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.relation.core.consistency.Token;
import dev.relation.core.lane.Copy;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Stats;
import java.time.Duration;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class StatsReaderTest extends ReadFixture {
    private IntFunction<Stats> totals = shard -> new Stats(1, 10 + shard);
    private final StatsReader stats = new StatsReader(
            slots, Reflection.newProxy(Counter.class, (_, _, shard) -> totals.apply((int) shard[0])), freshness);

    @Test
    void theLastTotalsOfADeadShardStandInUnlessTheyLackTheCallersWrite() {
        assertThat(stats.read(Token.NONE).value()).isEqualTo(new Stats(2, 21));
        killTheFirstShard();
        assertThat(stats.read(Token.NONE).value()).isEqualTo(new Stats(2, 30));

        stand(Copy.FOLLOWER, 11, Duration.ZERO);
        assertRefused(Refusal.UNAVAILABLE, () -> stats.read(WRITE));
    }

    @Test
    void totalsFromBeforeAHandOverDoNotStandIn() {
        stats.read(Token.NONE);
        handOver();
        killTheFirstShard();

        assertRefused(Refusal.UNAVAILABLE, () -> stats.read(Token.NONE));
    }

    @Test
    void aSumThatAHandOverCameBetweenIsTakenAgain() {
        totals = _ -> {
            if (!layout.hasGrown()) {
                handOver();
            }
            return new Stats(1, 1);
        };

        assertThat(stats.read(Token.NONE).value()).isEqualTo(new Stats(3, 3));
    }

    @Test
    void theTotalsAreAsStaleAsTheMirrors() {
        assertFresh(stats.read(Token.NONE), Source.MYSQL);
        stand(Copy.FOLLOWER, 10, STALE);

        assertStale(stats.read(Token.NONE), Source.MYSQL);
    }

    private void handOver() {
        layout = layout.with("newcomer").handedOver();
        stand(Copy.FOLLOWER, 10, Duration.ZERO);
    }

    private void killTheFirstShard() {
        totals = shard -> {
            if (shard == 0) {
                throw RefusedException.unavailable("down");
            }
            return new Stats(1, 20);
        };
    }
}
