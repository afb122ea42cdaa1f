package dev.relation.analytics.job;

import dev.relation.analytics.graph.Graph;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.graphx.Edge;

/**
 * The input of every job.
 *
 * @param pairs who follows whom, with no duplicate, no self-loop and no negative id, in at least one partition
 * @param count the number of pairs
 */
public record Follows(JavaPairRDD<Long, Long> pairs, long count) {
    private static final int PER_PARTITION = 1_000_000;

    /** Enough to use every core, and to keep each partition small. */
    public static int partitions(long count, int cores) {
        return Math.toIntExact(Math.max(cores, (count + PER_PARTITION - 1) / PER_PARTITION));
    }

    /** The values mean nothing. */
    public Graph<Boolean, Boolean> graph() {
        return Graph.fromEdges(pairs.map(pair -> new Edge<>(pair._1(), pair._2(), true)), true);
    }

    /** One edge for any two users with a follow between them, whose value says whether it goes both ways. */
    Graph<Boolean, Boolean> undirected() {
        var ascending =
                pairs.map(pair -> new Edge<>(Math.min(pair._1(), pair._2()), Math.max(pair._1(), pair._2()), false));
        Graph<Boolean, Boolean> parallel = Graph.fromEdges(ascending, true);
        return parallel.mergeParallelEdges((_, _) -> true);
    }
}
