package dev.relation.analytics.job;

import dev.relation.analytics.graph.Graph;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.graphx.TripletFields;

/**
 * A search across tasks, which takes a round for each step of the longest shortest path. GraphX's Pregel cuts its lineage
 * only if there is a checkpoint folder.
 */
final class Spread {
    static final long UNREACHED = Long.MAX_VALUE;

    private Spread() {}

    /** Lowers each value to that of any edge's source plus the step, until none changes. It uses up the given graph. */
    static <E> Graph<Long, E> lowest(Graph<Long, E> start, long step) {
        Graph<Long, E> graph = start;
        while (true) {
            JavaPairRDD<Long, Long> offers = graph.aggregateMessages(
                    edge -> {
                        if (edge.srcAttr() != UNREACHED && edge.srcAttr() + step < edge.dstAttr()) {
                            edge.sendToDst(edge.srcAttr() + step);
                        }
                    },
                    Math::min,
                    TripletFields.All);
            if (offers.count() == 0) {
                return graph;
            }
            graph = graph.advanceTo(graph.joinVertices(offers, UNREACHED, (_, own, offer) -> Math.min(own, offer)));
        }
    }
}
