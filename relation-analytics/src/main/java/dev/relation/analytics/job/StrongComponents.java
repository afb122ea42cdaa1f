package dev.relation.analytics.job;

import dev.relation.analytics.graph.Checkpoints;
import dev.relation.analytics.graph.Direction;
import dev.relation.analytics.graph.Graph;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/**
 * Strong components. Rounds of colouring take them out of the graph, the giant one among the first, until one task can finish
 * the rest. GraphX's own colours to the end, with a lineage that nothing cuts.
 */
final class StrongComponents {
    private StrongComponents() {}

    /** Each user, with the lowest id of their component. */
    static JavaPairRDD<Long, Long> label(Follows follows, long forOneTask) {
        // Each link joins two users of one component. A user who is in no cycle has only the link to themselves.
        JavaPairRDD<Long, Long> links = follows.count() <= forOneTask
                ? inOneTask(follows)
                : follows.pairs()
                        .flatMapToPair(
                                pair -> List.of(new Tuple2<>(pair._1(), pair._1()), new Tuple2<>(pair._2(), pair._2()))
                                        .iterator())
                        .union(acrossTasks(follows, forOneTask));
        return Components.label(links);
    }

    private static JavaPairRDD<Long, Long> inOneTask(Follows follows) {
        return follows.pairs().coalesce(1).mapPartitionsToPair(all -> new LocalGraph(all).strongComponents());
    }

    private static JavaPairRDD<Long, Long> acrossTasks(Follows follows, long forOneTask) {
        // A user's colour is the lowest that reaches them. Reversing the bits keeps the order of signing up out of
        // that.
        Graph<Boolean, Boolean> graph = follows.graph();
        Graph<Long, Boolean> coloured = Spread.lowest(trimmed(graph).mapVertices((id, _) -> Long.reverse(id)), 0);
        Graph<Long, Boolean> sameColour =
                coloured.subgraph((_, _) -> true, edge -> edge.srcAttr().equals(edge.dstAttr()));

        // Those of a colour who also reach its owner are the owner's component.
        Graph<Long, Boolean> owners = Spread.lowest(
                sameColour
                        .reverse()
                        .mapVertices((id, colour) -> colour == Long.reverse(id) ? colour : Spread.UNREACHED)
                        .cache(),
                0);
        JavaPairRDD<Long, Long> found =
                owners.vertices().filter(user -> user._2() != Spread.UNREACHED).mapValues(Long::reverse);
        JavaPairRDD<Long, Long> left = owners.subgraph((_, owner) -> owner == Spread.UNREACHED, _ -> true)
                .edges()
                .mapToPair(reversed -> new Tuple2<>(reversed.dstId(), reversed.srcId()));
        Checkpoints.take(found.rdd());
        var rest = new Follows(left, Checkpoints.take(left.rdd()));
        List.of(graph, coloured, owners).forEach(Graph::unpersist);
        return found.union(rest.count() <= forOneTask ? inOneTask(rest) : acrossTasks(rest, forOneTask));
    }

    /** Without those who follow nobody or whom nobody follows, since they are in no cycle. */
    private static Graph<Boolean, Boolean> trimmed(Graph<Boolean, Boolean> graph) {
        return graph.withValues(graph.degrees(Direction.IN), 0L)
                .joinVertices(graph.degrees(Direction.OUT), 0L, (_, in, out) -> in > 0 && out > 0)
                .subgraph((_, both) -> both, _ -> true)
                .cache();
    }
}
