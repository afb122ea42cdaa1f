package dev.relation.core.lane;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ImmutableSet;
import com.google.common.reflect.Reflection;
import dev.relation.core.consistency.Gtid;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.refusal.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BarrierTest {
    private static final UUID SERVER = new UUID(0, 1);

    private final LaneBoard board = new LaneBoard();
    private final Lanes lanes = new Lanes(
            () -> List.of(origin(0), origin(1)), ImmutableSet.of(Copy.FOLLOWER, Copy.REDIS, Copy.KAFKA), _ -> null);
    private final Barrier barrier = new Barrier(lanes, board);
    private final Backpressure backpressure = new Backpressure(lanes, board);
    private final long later = System.currentTimeMillis() + 60_000;

    @Test
    void aCopyHasALaneFromEachShardAndAFollowerTableFromEveryShard() {
        assertThat(lanes.ids())
                .map(LaneId::toString)
                .containsExactly(
                        "mysql-0 -> follower-0",
                        "mysql-0 -> follower-1",
                        "mysql-0 -> redis",
                        "mysql-0 -> kafka",
                        "mysql-1 -> follower-0",
                        "mysql-1 -> follower-1",
                        "mysql-1 -> redis",
                        "mysql-1 -> kafka");
        assertThat(lanes.copy("Redis")).isEqualTo(Copy.REDIS);
        assertRefused(Refusal.INVALID, () -> lanes.copy("neo4j")).hasMessageEndingWith("follower, redis, kafka");
    }

    @Test
    void itNamesTheAwaitedLanesThatLackAShardsHeartbeat() {
        standAll(5, later);
        board.post(LaneId.mirror(1, 0), at(mark(1, 4, later), List.of()));
        barrier.await(Set.of(Copy.KAFKA), Duration.ZERO);

        assertRefused(Refusal.UNAVAILABLE, () -> barrier.await(Set.of(Copy.FOLLOWER), Duration.ZERO))
                .hasMessageEndingWith("[mysql-1 -> follower-0]");
    }

    @Test
    void aCacheMustAlsoHaveHeardFromEveryMirror() {
        standAll(5, later);
        barrier.await(Set.of(Copy.REDIS), Duration.ZERO);

        for (List<Mark> relayed : List.of(List.of(mark(0, 5, later)), List.of(mark(0, 5, later), mark(1, 4, later)))) {
            board.post(LaneId.of(Copy.REDIS, 0), at(mark(0, 5, later), relayed));
            assertRefused(Refusal.UNAVAILABLE, () -> barrier.await(Set.of(Copy.REDIS), Duration.ZERO));
        }
    }

    @Test
    void afterARestoreNeitherGtidsNorTimeAloneWillDo() {
        standAll(5, later);
        board.forget(LaneId.of(Copy.KAFKA, 0));
        barrier.awaitHeartbeat(Copy.FOLLOWER, Duration.ZERO);

        for (Mark mark : List.of(mark(0, 5, 1), mark(0, 4, later))) {
            board.post(LaneId.mirror(0, 1), at(mark, List.of()));
            assertRefused(Refusal.UNAVAILABLE, () -> barrier.awaitHeartbeat(Copy.FOLLOWER, Duration.ZERO));
        }
    }

    @Test
    void aBulkWriterWaitsForItsRoundBeforeButForNoOutletOrStalledLane() throws InterruptedException {
        standAll(5, System.currentTimeMillis());
        backpressure.keepUpWith(token(0, 6));
        Thread writer = Thread.startVirtualThread(() -> backpressure.keepUpWith(token(0, 7)));
        await().pollInterval(Duration.ofMillis(5)).until(() -> writer.getState() == Thread.State.TIMED_WAITING);

        board.post(LaneId.mirror(0, 0), at(mark(0, 6, later), List.of()));
        board.post(LaneId.mirror(0, 1), at(mark(0, 5, later - 80_000), List.of()));
        assertThat(writer.join(Duration.ofMillis(50))).isFalse();
        board.post(LaneId.of(Copy.REDIS, 0), Position.Rebuilding.anew());
        await().atMost(Duration.ofMillis(1500)).until(() -> !writer.isAlive());
    }

    private void standAll(long transaction, long heartbeat) {
        List<Mark> marks = List.of(mark(0, transaction, heartbeat), mark(1, transaction, heartbeat));
        lanes.ids()
                .forEach(lane -> board.post(
                        lane, at(marks.get(lane.source()), lane.copy().isCache() ? marks : List.of())));
    }

    /** Its heartbeat is always transaction 5. */
    private static Origin origin(int shard) {
        return Reflection.newProxy(Origin.class, (_, _, _) -> token(shard, 5));
    }

    private static Token token(int shard, long transaction) {
        return Token.of(new Gtid(shard, SERVER, transaction));
    }

    private static Mark mark(int shard, long transaction, long heartbeat) {
        return new Mark(shard, GtidSet.parse(SERVER + ":1-" + transaction), heartbeat);
    }

    private static Position at(Mark mark, List<Mark> relayed) {
        return new Position.Streaming(1, "", mark, relayed);
    }
}
