package dev.relation.tests.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Stopwatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Faults that a lane gets past without a rebuild. */
class FaultTest extends LaneFixture {
    @Test
    void aStuckCopyHoldsUpNoOtherAndCatchesUpPastTheRing() {
        graph.freeze();
        for (int i = 0; i < 13; i++) {
            shard.follow(0, 1 + i * 10_000, 10_000);
        }
        awaitCaughtUp(List.of(mirror, cache));
        assertThat(mirror.changes()).hasSize(130_000);
        assertThat(graph.changes()).isEmpty();

        graph.thaw();
        assertAllStream(130_000);
        await().until(() -> engines() == 1);
        shard.follow(0, 130_001, 1);
        assertAllStream(130_001);
    }

    @Test
    void aRestoredCopyGetsWhatItLostAgain() {
        Position backup = graph.streaming();
        shard.follow(0, 1, 10);
        assertAllStream(10);
        graph.reset(backup);
        assertAllStream(10);

        // A new instance has nothing in memory that is as old as the backup.
        replication.close();
        startInstance();
        awaitCaughtUp(copies);
        graph.reset(backup);
        assertAllStream(10);
    }

    @Test
    void aBatchWhoseAnswerWasLostIsNotAppliedTwice() {
        var failed = new AtomicBoolean();
        mirror.afterApply = batch -> {
            if (!batch.changes().isEmpty() && !failed.getAndSet(true)) {
                throw new IllegalStateException("Timed out");
            }
        };
        shard.follow(0, 1, 5);
        shard.follow(0, 6, 5);

        assertAllStream(10);
        assertThat(failed).isTrue();
    }

    @Test
    void theBoardForgetsADeadGraphButNotADeadMirror() {
        mirror.dead = true;
        graph.dead = true;
        await().until(() -> board.position(graph.lane()).isEmpty());
        shard.follow(0, 1, 5);
        awaitCaughtUp(List.of(cache));
        assertThat(board.streaming(mirror.lane())).isPresent();

        mirror.dead = false;
        graph.dead = false;
        assertAllStream(5);
        await().until(() -> board.streaming(graph.lane()).isPresent());
    }

    @Test
    void lanesGoOnAfterMySqlIsKilledAndRestarted() {
        shard.follow(0, 1, 1_000);
        shard.server().kill();
        shard.server().start();
        shard.follow(0, 1_001, 1_000);

        awaitCaughtUp(copies);
        assertThat(List.of(mirror, graph)).allSatisfy(copy -> {
            assertThat(copy.sequences()).isEqualTo(range(1, 2_000));
            assertThat(copy.rebuilds()).isOne();
        });
        assertThat(cache.rebuilds()).as("the restart may have been a restore").isEqualTo(2);
    }

    @Test
    void lanesGoOnAfterMySqlIsFrozenAndThawed() {
        shard.follow(0, 1, 1_000);
        shard.server().freeze();
        await().until(() -> !origin.holdsLease() && engines() == 0);
        shard.server().thaw();
        shard.follow(0, 1_001, 1_000);

        assertAllStream(2_000);
    }

    @Test
    void anEngineWhoseConnectionEndsIsReplaced() {
        String reader = shard.ask(
                "SELECT MAX(id) FROM information_schema.processlist" + " WHERE command LIKE 'Binlog Dump%' AND user = '"
                        + origin.login().username() + "'");
        shard.run("KILL " + reader);
        shard.follow(0, 1, 10);

        assertAllStream(10);
    }

    @Test
    void closingIsQuickWhileEveryStoreIsFrozen() {
        copies.forEach(RecordingReplica::freeze);
        shard.server().freeze();

        var watch = Stopwatch.createStarted();
        replication.close();

        assertThat(watch.elapsed()).isLessThan(Duration.ofSeconds(12));
        await().until(() -> engines() == 0);
    }

    @Test
    void oneOfTwoInstancesHasTheLeaseAndTheOtherTakesItOver() {
        var cutOffFromFirst = cutOff;
        var firstReplication = replication;
        Origin first = origin;
        startInstance(shard.newInstance());
        shard.follow(0, 1, 10);
        assertAllStream(10);
        await().until(() -> board.streaming(graph.lane()).isPresent() && first.holdsLease() != origin.holdsLease());

        Origin idle = first.holdsLease() ? origin : first;
        (first.holdsLease() ? cutOffFromFirst : cutOff).add("renewLease");
        await().until(idle::holdsLease);
        shard.follow(0, 11, 10);
        assertAllStream(20);

        firstReplication.close();
        replication.close();
        assertThat(shard.ask("SELECT COUNT(*) FROM lease")).isEqualTo("0");
    }

    @Test
    void anInstanceWithoutTheLeaseStillFeedsItsOwnMemory() {
        var memory = new RecordingReplica(LaneId.of(Copy.LOCAL, 0));
        Origin second = shard.newInstance();
        try (var own = replicate(second, List.of(memory), new LaneBoard(), false)) {
            own.start();
            awaitCaughtUp(List.of(memory));
            shard.follow(0, 1, 10);
            awaitCaughtUp(List.of(memory));

            assertThat(second.holdsLease()).isFalse();
            assertThat(memory.sequences()).isEqualTo(range(1, 10));
        }
    }
}
