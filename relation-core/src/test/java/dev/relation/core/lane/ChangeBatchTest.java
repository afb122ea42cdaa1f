package dev.relation.core.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangeBatchTest {
    @Test
    void theFinalEdgesAreEachPairsLastInTheTruth() {
        var position = new Position.Rebuilding(1);
        var batch = new ChangeBatch(
                position, position, List.of(change(Side.OUT, 1), change(Side.OUT, 2), change(Side.IN, 1)));

        assertThat(batch.finalEdges()).map(Edge::version).containsExactly(2L);
    }

    private static EdgeChange change(Side side, long version) {
        return new EdgeChange(side, version, Link.NONE, new Edge(new Pair(1, 2), version, Link.NONE, Marks.NONE));
    }
}
