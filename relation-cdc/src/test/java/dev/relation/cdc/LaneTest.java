package dev.relation.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LaneTest extends FakeCluster {
    private final FakeCopy graph = current(Copy.NEO4J);
    private final Lane lane = laneTo(graph);

    @Test
    void aBatchMovesThePositionAndTheBoardOnceReadersSeeIt() {
        shard.write(Side.OUT, 2);
        shard.write(Side.OUT, 1);
        List<Integer> awaitedAtEachCall = new ArrayList<>();
        graph.onCall = () -> awaitedAtEachCall.add(shard.awaitedVisible.size());
        lane.step();

        assertThat(graph.sizes()).containsExactly(3);
        assertThat(board.position(graph.lane())).contains(at(shard.mark()));
        assertThat(shard.awaitedVisible).containsExactly(shard.mark().gtids());
        assertThat(awaitedAtEachCall).endsWith(1);
    }

    @Test
    void aLaneThatKnowsItsPlaceDoesNotAskForItAgain() {
        shard.write(Side.IN, 1);
        lane.step();
        shard.resumes = false;
        for (int changes : List.of(1, 2)) {
            shard.write(Side.OUT, changes);
            lane.step();
        }

        assertThat(graph.sizes()).containsExactly(1, 2);
    }

    @Test
    void withoutTheLeaseOnlyTheLocalLaneRuns() {
        FakeCopy memory = current(Copy.LOCAL);
        shard.hasLease = false;
        shard.write(Side.OUT, 1);
        lane.step();
        laneTo(memory).step();

        assertThat(graph.batches).isEmpty();
        assertThat(memory.sizes()).containsExactly(1);
    }

    @Test
    void aFencedLaneGoesOnFromTheStoredPosition() {
        Position start = graph.position;
        shard.write(Side.OUT, 1);
        lane.step();
        graph.position = start;
        shard.write(Side.OUT, 1);
        lane.step();
        lane.step();

        assertThat(graph.sizes()).containsExactly(1, 2);
    }

    @Test
    void aBatchThatFailedIsHalvedAndTheNextIsWholeAgain() {
        IntStream.range(0, 20).forEach(_ -> shard.write(Side.OUT, 500));
        graph.fail();
        assertThatThrownBy(lane::step).isInstanceOf(RefusedException.class);
        graph.onCall = () -> {};
        lane.step();
        lane.step();

        assertThat(graph.sizes()).containsExactly(2500, 5000);
    }

    @Test
    void aNewSchemaIsSavedOnceAndNamedInThePosition() {
        shard.schema = List.of("ALTER TABLE following");
        for (int batch = 0; batch < 2; batch++) {
            shard.write(Side.OUT, 1);
            lane.step();
        }

        assertThat(shard.schemas).hasSize(2).containsEntry(graph.streaming().schema(), shard.schema);
    }

    @Test
    void aNewCopyIsMarkedRebuiltAndThenGetsWhatWasWrittenMeanwhile() {
        graph.position = null;
        Mark before = shard.mark();
        duringRebuild = () -> {
            assertThat(board.position(graph.lane())).containsInstanceOf(Position.Rebuilding.class);
            shard.write(Side.OUT, 1);
            shard.write(Side.OUT, 2);
        };
        lane.step();

        assertThat(graph.position)
                .isEqualTo(new Position.Streaming(7, "first", before, List.of())
                        .withSeen(shard.mark().gtids()));
        lane.step();
        assertThat(graph.sizes()).endsWith(3);
        assertThat(graph.streaming().seen()).isEqualTo(GtidSet.EMPTY);
        assertThat(rebuilt).hasSize(1);
    }

    @Test
    void aRebuildCountsForNothingIfTheShardFailedOverDuringIt() {
        graph.position = null;
        duringRebuild = () -> shard.server = UUID.randomUUID();

        assertThatThrownBy(lane::step).hasMessageContaining("failed over");
        assertThat(graph.position).isInstanceOf(Position.Rebuilding.class);
    }

    @Test
    void aLaneThatLostTheLeaseWhileItAskedBeginsNoRebuild() {
        graph.position = null;
        graph.onCall = shard::releaseLease;
        lane.step();

        assertThat(graph.batches).isEmpty();
    }

    @Test
    void aLoadIsWaitedForUntilItsMarkerRunsOut() {
        graph.position = Position.Loading.lasting(Duration.ofHours(1));
        lane.step();
        assertThat(rebuilt).isEmpty();

        graph.position = new Position.Loading(1);
        assertRebuilds();
    }

    @Test
    void aPositionThatTheBinlogDoesNotContinueStopsEveryEngine() {
        feeds.open(shard.mark(), FakeShard.SCHEMA);
        shard.resumes = false;

        assertRebuilds();
        assertThat(shard.runs).singleElement().matches(run -> run.isStopped);
    }

    @Test
    void aCopyWhoseRebuildReadWritesThatAreLostIsRebuiltAgain() {
        Mark backup = shard.mark();
        shard.write(Side.OUT, 1);
        graph.position = graph.streaming().withSeen(shard.mark().gtids());
        shard.restoreTo(backup);

        assertRebuilds();
    }

    @Test
    void aPositionWithAnUnknownSchemaRebuilds() {
        shard.schemas.clear();

        assertRebuilds();
    }

    @Test
    void anEmptiedTableRebuilds() {
        shard.commit(List.of(), List.of(), 0, Map.of(), Set.of(Side.OUT));

        assertRebuilds();
    }

    @Test
    void anOutletGetsNothingBeforeTheGiverOfItsSlotsHasPassedTheHandOver() {
        FakeCopy log = current(Copy.KAFKA);
        shard.inheritance.add(shards.get(1).mark());
        shard.write(Side.OUT, 1);
        CompletableFuture<Void> step = CompletableFuture.runAsync(laneTo(log)::step, Thread::startVirtualThread);
        await().during(Duration.ofMillis(100)).until(() -> !step.isDone());

        board.post(LaneId.of(Copy.KAFKA, 1), at(shards.get(1).mark()));
        step.join();
        assertThat(log.sizes()).containsExactly(1);
    }

    private Lane laneTo(FakeCopy copy) {
        return new Lane(shard, feeds, copy, board, succession, slots);
    }

    private void assertRebuilds() {
        lane.step();
        assertThat(rebuilt).containsExactly(graph.lane());
        assertThat(graph.streaming().mark()).isEqualTo(shard.mark());
    }
}
