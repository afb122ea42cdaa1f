package dev.relation.tests.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.Position;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class StreamingTest extends LaneFixture {
    private static final long BIG = Long.MAX_VALUE;

    @Test
    void changesArriveWholeInOrderAndOnceAcrossARestart() {
        var writes = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 20; i++) {
                shard.follow(0, 1 + i * 3_000, 3_000);
            }
        });
        await().until(() -> !graph.changes().isEmpty());
        replication.close();
        startInstance();
        writes.join();

        assertAllStream(60_000);
        for (RecordingReplica copy : copies) {
            assertThat(copy.batches().stream().map(batch -> batch.changes().size()))
                    .containsOnly(0, 3_000);
        }
    }

    @Test
    void rowsBecomeChangesAndOnlyRedisGetsThoseOfTheFollowerTable() {
        shard.run("""
                INSERT INTO following VALUES (%1$d, 2, 3, 1, 4, 1, 5, 1, 6, 7, 1, 8, 5, 9, 1);
                UPDATE following SET state = 2;
                DELETE FROM following;
                INSERT INTO follower VALUES (11, 12, 13, 2, 14, 0, 0, 1, 15, 16);
                DELETE FROM follower;
                """.formatted(BIG));
        awaitCaughtUp(copies);

        var requested = new Link(FollowState.REQUESTED, 4, true, 5, true, 6);
        var following = new Link(FollowState.FOLLOWING, 4, true, 5, true, 6);
        var marks = new Marks(7, true, 8, 5);
        var insert = new EdgeChange(
                Side.OUT, 3, Link.NONE, new Edge(new Pair(BIG, 2), 3, requested, marks), Cause.IMPORT, 9);
        var update = new EdgeChange(
                Side.OUT, 3, requested, new Edge(new Pair(BIG, 2), 3, following, marks), Cause.IMPORT, 9);
        var fan = new Edge(new Pair(12, 11), 13, new Link(FollowState.FOLLOWING, 14, false, 0, true, 15), Marks.NONE);
        assertThat(mirror.changes()).containsExactly(insert, update);
        assertThat(graph.changes()).containsExactly(insert, update);
        assertThat(cache.changes()).containsExactly(insert, update, new EdgeChange(Side.IN, 16, Link.NONE, fan));
    }

    @Test
    void aPositionHoldsTheTransactionsThatItsLaneSkipped() {
        shard.run("INSERT INTO erased VALUES (1); CREATE TABLE other (id INT PRIMARY KEY); TRUNCATE other");
        GtidSet skipped = shard.executed();
        awaitCaughtUp(copies);

        assertThat(copies).allMatch(copy -> copy.streaming().mark().gtids().containsAll(skipped));
        await().until(() -> board.streaming(graph.lane())
                .filter(position -> position.mark().gtids().containsAll(skipped))
                .isPresent());
        assertAllStream(0);
    }

    @Test
    void administrationAndOtherDatabasesDisturbNoLane() {
        try (var neighbour = new ScratchShard()) {
            neighbour.follow(5, 100, 3);
            neighbour.run("ALTER TABLE following DROP COLUMN since; TRUNCATE following");
        }
        shard.run("""
                CREATE USER lane_visitor IDENTIFIED BY RANDOM PASSWORD ACCOUNT LOCK;
                GRANT SELECT ON following TO lane_visitor;
                DROP USER lane_visitor;
                ANALYZE TABLE following;
                OPTIMIZE TABLE following;
                CREATE INDEX by_change ON following (changed_at);
                FLUSH BINARY LOGS;
                """);
        shard.follow(0, 1, 2);
        assertAllStream(2);

        replication.close();
        shard.follow(0, 3, 1);
        startInstance();
        assertAllStream(3);
    }

    @Test
    void idleLanesDoNotFeedThemselves() {
        mirror.afterApply = batch -> saveMirrorPosition(0, batch.to());
        cache.afterApply = batch -> shard.run(
                "REPLACE INTO cache_position VALUES (0, '" + batch.to().encode() + "')");
        awaitCaughtUp(copies);
        cutOff.add("beat");

        int[] last = {-1};
        await().during(Duration.ofMillis(1500)).until(() -> {
            int before = last[0];
            last[0] = copies.stream().mapToInt(copy -> copy.batches().size()).sum();
            return last[0] == before;
        });
        assertThat(cache.streaming().relayed()).contains(mirror.streaming().mark());
    }

    @Test
    void redisLearnsHowFarTheMirrorsAreAndTakesANewEpochAfterOneIsRebuilt() {
        var first = new Mark(7, shard.executed(), 100);
        var second = new Mark(7, shard.executed(), 200);

        saveMirrorPosition(7, new Position.Streaming(1, "schema", first, List.of()));
        await().until(() -> cache.streaming().relayed().equals(List.of(first)));
        long epoch = cache.streaming().epoch();
        saveMirrorPosition(7, Position.Rebuilding.anew());
        await().until(() -> cache.streaming().relayed().isEmpty());
        assertThat(cache.streaming().epoch()).isEqualTo(epoch);

        saveMirrorPosition(7, new Position.Streaming(2, "schema", second, List.of()));
        await().until(() -> cache.streaming().relayed().equals(List.of(second)));
        assertThat(cache.streaming().epoch()).isNotEqualTo(epoch);

        shard.run("DELETE FROM mirror_position");
        await().until(() -> cache.streaming().relayed().isEmpty());
        assertThat(mirror.streaming().relayed()).isEmpty();
        assertThat(graph.streaming().relayed()).isEmpty();
    }

    @Test
    void aLaneThatWasStoppedAcrossAlterTableResumes() {
        replication.close();
        shard.follow(0, 1, 1);
        shard.run("ALTER TABLE following ADD COLUMN note INT NOT NULL DEFAULT 99 FIRST");
        shard.follow(0, 2, 1);
        shard.run("ALTER TABLE following MODIFY version BIGINT NOT NULL AFTER since");
        shard.follow(0, 3, 1);
        startInstance();
        assertAllStream(3);

        // This time the engine starts from the definitions that the lanes stored.
        replication.close();
        shard.follow(0, 4, 1);
        startInstance();
        assertAllStream(4);
        assertThat(graph.changes().stream().map(change -> change.after().link().since()))
                .isEqualTo(range(1001, 1004));
    }

    private void saveMirrorPosition(int source, Position position) {
        shard.run("INSERT INTO mirror_position VALUES (%d, '%s') AS new ON DUPLICATE KEY UPDATE position = new.position"
                .formatted(source, position.encode()));
    }
}
