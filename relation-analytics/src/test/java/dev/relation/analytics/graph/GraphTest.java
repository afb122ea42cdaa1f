package dev.relation.analytics.graph;

import static dev.relation.analytics.SharedSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.spark.graphx.Edge;
import org.apache.spark.graphx.TripletFields;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class GraphTest {
    /** The two edges from a to b start in different partitions, d has no edge, and 3 has no name. */
    private final Graph<String, Integer> graph = Graph.of(
            SPARK.parallelizePairs(List.of(new Tuple2<>(1L, "a"), new Tuple2<>(2L, "b"), new Tuple2<>(4L, "d"))),
            SPARK.parallelize(
                    List.of(new Edge<>(1, 2, 10), new Edge<>(2, 3, 20), new Edge<>(3, 1, 30), new Edge<>(1, 2, 5)), 2),
            "?");

    @Test
    void itCountsVerticesEdgesAndDegrees() {
        assertThat(graph.vertexCount()).isEqualTo(4);
        assertThat(graph.edgeCount()).isEqualTo(4);
        assertThat(graph.degrees(Direction.IN).collectAsMap()).isEqualTo(Map.of(1L, 1L, 2L, 2L, 3L, 1L, 4L, 0L));
        assertThat(graph.degrees(Direction.OUT).collectAsMap()).isEqualTo(Map.of(1L, 2L, 2L, 1L, 3L, 1L, 4L, 0L));
        assertThat(graph.degrees(Direction.BOTH).collectAsMap()).isEqualTo(Map.of(1L, 3L, 2L, 3L, 3L, 2L, 4L, 0L));
    }

    @Test
    void eachMapSeesTheValuesOfTheOneBefore() {
        Graph<String, String> mapped = graph.mapEdges(edge -> edge.attr() + 1)
                .mapTriplets(edge -> edge.dstAttr() + edge.attr())
                .mapVertices((id, name) -> name + id);
        assertThat(shown(mapped)).containsExactly("?3 a31 a1", "a1 b11 b2", "a1 b6 b2", "b2 ?21 ?3");
    }

    @Test
    void reversingTurnsEveryEdge() {
        assertThat(shown(graph.reverse())).containsExactly("? 20 b", "a 30 ?", "b 10 a", "b 5 a");
    }

    @Test
    void aSubgraphLosesTheEdgesOfTheVerticesThatItLoses() {
        Graph<String, Integer> part = graph.subgraph((id, name) -> id != 3, edge -> edge.attr() > 5);
        assertThat(shown(part)).containsExactly("a 10 b");
        assertThat(part.vertices().keys().collect()).containsExactlyInAnyOrder(1L, 2L, 4L);
    }

    @Test
    void aMaskMayBePartitionedInAnotherWay() {
        var other = Graph.fromEdges(SPARK.parallelize(List.of(new Edge<>(3, 2, ""), new Edge<>(2, 3, "")), 3), 0);
        assertThat(shown(graph.mask(other))).containsExactly("b 20 ?");
        assertThat(graph.mask(other).vertexCount()).isEqualTo(2);
    }

    @Test
    void parallelEdgesMergeAcrossPartitions() {
        assertThat(shown(graph.mergeParallelEdges(Integer::sum))).containsExactly("? 30 a", "a 15 b", "b 20 ?");
    }

    @Test
    void neighboursAreCollectedForEveryVertex() {
        var neighbours = graph.collectNeighbours(Direction.BOTH).collectAsMap();
        assertThat(neighbours.get(3L)).containsExactlyInAnyOrder(new Tuple2<>(1L, "a"), new Tuple2<>(2L, "b"));
        assertThat(neighbours.get(4L)).isEmpty();
        assertThat(graph.collectNeighbours(Direction.IN).lookup(3L)).containsExactly(List.of(new Tuple2<>(2L, "b")));
    }

    @Test
    void aCachedGraphIsComputedOnceUntilItIsFreed() {
        var calls = SPARK.sc().longAccumulator();
        Graph<String, Integer> counted = graph.mapVertices((id, name) -> {
                    calls.add(1);
                    return name;
                })
                .cache();
        counted.vertexCount();
        counted.vertexCount();
        assertThat(calls.sum()).isEqualTo(4);

        counted.unpersist();
        counted.vertexCount();
        assertThat(calls.sum()).isEqualTo(8);
    }

    @Test
    void aLoopsLineageDoesNotGrow() {
        Graph<Long, Integer> early = round(round(graph.mapVertices((id, name) -> 1L)));
        long lineage = early.vertices().toDebugString().lines().count();
        Graph<Long, Integer> late = round(round(early));
        assertThat(late.vertices().toDebugString().lines().count()).isEqualTo(lineage);
        assertThat(late.vertices().collectAsMap()).isEqualTo(Map.of(1L, 2L, 2L, 4L, 3L, 2L, 4L, 0L));
    }

    private static Graph<Long, Integer> round(Graph<Long, Integer> paths) {
        var sums = paths.<Long>aggregateMessages(edge -> edge.sendToDst(edge.srcAttr()), Long::sum, TripletFields.Src);
        return paths.advanceTo(paths.withValues(sums, 0L));
    }

    private static List<String> shown(Graph<?, ?> graph) {
        return graph
                .triplets()
                .map(edge -> edge.srcAttr() + " " + edge.attr() + " " + edge.dstAttr())
                .collect()
                .stream()
                .sorted()
                .toList();
    }
}
