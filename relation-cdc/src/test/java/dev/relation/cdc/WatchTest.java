package dev.relation.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WatchTest extends FakeCluster {
    @Test
    void aLaneThatMovesHereIsNotAskedUntilItStandsStill() {
        FakeCopy graph = current(Copy.NEO4J);
        board.post(graph.lane(), graph.position);
        graph.position = null;
        watch(graph, Duration.ofMinutes(1));
        assertThat(board.position(graph.lane())).isPresent();

        watch(graph, Duration.ZERO);
        assertThat(board.position(graph.lane())).isEmpty();
    }

    @Test
    void anotherInstancesLaneIsAlwaysAsked() {
        FakeCopy graph = current(Copy.NEO4J);
        board.post(graph.lane(), graph.position);
        graph.position = Position.Rebuilding.anew();
        shard.hasLease = false;
        watch(graph, Duration.ofMinutes(1));

        assertThat(board.position(graph.lane())).contains(graph.position);
    }

    @Test
    void aSilentCopyIsForgottenOnlyIfItIsReadAndKeepsItsOwnPosition() {
        shard.hasLease = false;
        List<FakeCopy> copies = Stream.of(Copy.NEO4J, Copy.SEARCH, Copy.REDIS)
                .map(this::current)
                .toList();
        for (FakeCopy copy : copies) {
            board.post(copy.lane(), copy.position);
            copy.fail();
            assertThatThrownBy(() -> watch(copy, Duration.ZERO)).isInstanceOf(RefusedException.class);
        }

        assertThat(copies).map(copy -> board.position(copy.lane()).isPresent()).containsExactly(false, false, true);
    }

    private void watch(FakeCopy copy, Duration heartbeatPeriod) {
        new Watch(shard, copy, board, heartbeatPeriod).step();
    }
}
