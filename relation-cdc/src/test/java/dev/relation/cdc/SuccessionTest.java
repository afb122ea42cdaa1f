package dev.relation.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.shard.Layout;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SuccessionTest extends FakeCluster {
    private static final LaneId GIVER = LaneId.of(Copy.KAFKA, 0);
    private static final LaneId HEIR = LaneId.of(Copy.KAFKA, 2);

    private final Mark beforeHandOver = shard.mark();
    private Mark handOver;

    @BeforeEach
    void handOverTheFirstShardsSlots() {
        layout = layout.with("c").handedOver();
        shard.write(Side.OUT, 1);
        handOver = shard.mark();
        shards.get(2).inheritance.add(handOver);
    }

    @Test
    void anHeirIsRefusedWhileTheGiverIsBehindUnlessAFailoverHasLostTheHandOver() {
        long lost = handOver.heartbeat() + Duration.ofMinutes(1).toMillis();
        board.post(GIVER, at(new Mark(0, beforeHandOver.gtids(), lost)));
        assertThatThrownBy(() -> succession.awaitTurn(HEIR)).hasMessageContaining("mysql-0 -> kafka has yet");

        board.post(GIVER, at(new Mark(0, beforeHandOver.gtids(), lost + 1)));
        assertThatCode(() -> succession.awaitTurn(HEIR)).doesNotThrowAnyException();
    }

    @Test
    void aCopyThatMovesWaitForHasNoTurnToWaitFor() {
        assertThatCode(() -> succession.awaitTurn(LaneId.of(Copy.NEO4J, 2))).doesNotThrowAnyException();
    }

    @Test
    void anOutletsRebuildRestartsItsHeirBeforeAndAfter() {
        duringRebuild = () -> assertThat(copy(HEIR).batches).hasSize(1);
        rebuild(GIVER);

        assertThat(copy(HEIR).batches).hasSize(2);
        assertThat(copy(HEIR).position).isInstanceOf(Position.Rebuilding.class);
        assertThat(copy(LaneId.of(Copy.KAFKA, 1)).batches).isEmpty();
    }

    @Test
    void aShardThatHasGivenNothingRestartsNoOutlet() {
        rebuild(LaneId.of(Copy.KAFKA, 1));

        assertThat(copy(HEIR).batches).isEmpty();
        assertThat(copy(LaneId.mirror(2, 1)).batches).isEmpty();
    }

    @Test
    void duringAMoveAMirrorsRebuildRestartsTheNewcomersLaneToTheSameTable() {
        rebuild(LaneId.mirror(0, 1));
        rebuild(LaneId.mirror(2, 0));

        assertThat(copy(LaneId.mirror(2, 1)).position).isInstanceOf(Position.Rebuilding.class);
        assertThat(copy(LaneId.mirror(2, 0)).batches).isEmpty();
        assertThat(copy(LaneId.mirror(2, 2)).batches).isEmpty();
    }

    @Test
    void beforeTheFirstHandOverAndAfterTheMoveAMirrorIsRebuiltAlone() {
        for (Layout other : List.of(Layout.first(List.of("a", "b")).with("c"), layout.in(Layout.Phase.STEADY))) {
            layout = other;
            rebuild(LaneId.mirror(0, 1));
        }

        assertThat(rebuilt).hasSize(2);
        assertThat(copy(LaneId.mirror(2, 1)).batches).isEmpty();
    }

    private void rebuild(LaneId lane) {
        succession.rebuild(copy(lane), Position.Rebuilding.anew());
    }
}
