package dev.relation.tests.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.cdc.binlog.Transaction;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Faults after which a lane cannot resume. */
class RebuildTest extends LaneFixture {
    private static final long NEXT = 1_000_000;

    @Test
    void aPurgedBinlogRebuilds() {
        replication.close();
        shard.follow(0, 1, 10);
        shard.run("FLUSH BINARY LOGS");
        GtidSet lacking = shard.executed();
        String current = shard.ask("SHOW BINARY LOG STATUS");
        // MySQL keeps a file for as long as it believes that someone reads it.
        await().until(() -> {
            shard.run("PURGE BINARY LOGS TO '" + current + "'");
            return !origin.canResume(Copy.FOLLOWER, graph.streaming().mark());
        });
        startInstance();

        assertRebuilt(copies);
        assertThat(graph.streaming().mark().gtids().containsAll(lacking)).isTrue();
    }

    @Test
    void aWipedCopyAndOneThatTheOperatorMarksAreRebuilt() {
        long epoch = cache.streaming().epoch();
        graph.reset(null);
        cache.reset(Position.Rebuilding.anew());

        assertRebuilt(List.of(graph, cache));
        assertThat(cache.streaming().epoch()).isNotEqualTo(epoch);
    }

    @Test
    void aCopyThatHoldsWhatTheShardLacksIsRebuilt() {
        Position.Streaming now = graph.streaming();
        var ahead = GtidSet.parse(now.mark().gtids() + "," + UUID.randomUUID() + ":1");
        graph.reset(new Position.Streaming(now.epoch(), now.schema(), new Mark(0, ahead, 0), List.of()));

        assertRebuilt(List.of(graph));
    }

    @Test
    void aCopyWhoseRebuildReadWhatTheShardLacksIsRebuilt() {
        Position.Streaming lost = graph.streaming().withSeen(GtidSet.parse(UUID.randomUUID() + ":1"));
        assertThat(Position.parse(lost.encode())).isEqualTo(lost);
        graph.reset(lost);

        assertRebuilt(List.of(graph));
    }

    @Test
    void aPositionWithAnUnknownSchemaRebuilds() {
        Position.Streaming now = mirror.streaming();
        mirror.reset(new Position.Streaming(now.epoch(), "unknown", now.mark(), List.of()));

        assertRebuilt(List.of(mirror));
    }

    @Test
    void aTransactionOverTheLimitRebuildsAndOneAtTheLimitDoesNot() {
        shard.follow(0, 1, Transaction.MAX_ROWS);
        assertAllStream(Transaction.MAX_ROWS);

        shard.follow(0, 100_000, Transaction.MAX_ROWS + 1);
        assertRebuilt(copies);
        assertThat(graph.changes()).hasSize(Transaction.MAX_ROWS + 1);
    }

    @Test
    void truncatingTheTruthRebuildsEveryCopy() {
        shard.run("TRUNCATE following");

        assertRebuilt(copies);
    }

    @Test
    void truncatingTheFollowerTableRebuildsRedisAlone() {
        shard.run("TRUNCATE TABLE heartbeat; TRUNCATE TABLE follower");

        assertRebuilt(List.of(cache));
    }

    @Test
    void droppingTablesAndCreatingThemAgainRebuilds() {
        List<String> definitions = origin.schema(graph.streaming().schema()).orElseThrow();
        String following = definitions.get(Origin.CAPTURED_TABLES.indexOf("following"));
        String follower = definitions.get(Origin.CAPTURED_TABLES.indexOf("follower"));
        shard.run("DROP TABLE follower, following;" + following + ";" + follower);

        assertRebuilt(copies);
    }

    @Test
    void aTableRenamedIntoPlaceRebuildsEveryCopy() {
        shard.run(
                "CREATE TABLE spare LIKE following; RENAME TABLE following TO old, spare TO following; DROP TABLE old");

        assertRebuilt(copies);
    }

    @Test
    void fillingAndRenamingOtherTablesRebuildsNothing() {
        shard.run("""
                CREATE TABLE spare LIKE following; ALTER TABLE spare DROP KEY newest;
                INSERT INTO spare (from_id, to_id, version, state, since) VALUES (1, 2, 1, 2, 3);
                RENAME TABLE spare TO other; DROP TABLE other
                """);

        assertRebuilt(List.of());
    }

    @Test
    void aCopyWaitsForALoadUntilItsMarkerRunsOut() {
        mirror.reset(Position.Loading.lasting(Duration.ofHours(1)));
        graph.reset(Position.Loading.lasting(Duration.ofSeconds(1)));

        await().until(() -> graph.rebuilds() > 1);
        assertThat(mirror.rebuilds()).isOne();
        mirror.reset(Position.Loading.lasting(Duration.ZERO));
        assertRebuilt(List.of(graph, mirror));
    }

    @Test
    void aRowThatCannotBeReadRebuildsAndWedgesNothing() {
        shard.run("SET sql_log_bin = 0; ALTER TABLE following ADD COLUMN unlogged INT");
        shard.follow(0, 1, 1);

        assertRebuilt(copies);
    }

    /** Exactly these copies are rebuilt, once, and all go on streaming. */
    private void assertRebuilt(List<RecordingReplica> rebuilt) {
        await().until(() -> rebuilt.stream().allMatch(copy -> copy.rebuilds() > 1));
        awaitCaughtUp(copies);
        shard.follow(0, NEXT, 1);
        awaitCaughtUp(copies);
        for (RecordingReplica copy : copies) {
            assertThat(copy.rebuilds()).as("%s", copy.lane()).isEqualTo(rebuilt.contains(copy) ? 2 : 1);
            assertThat(copy.sequences()).endsWith(NEXT);
        }
    }
}
