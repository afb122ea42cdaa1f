package dev.relation.analytics.job;

import dev.relation.analytics.graph.Graph;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.graphx.TripletFields;

/**
 * Label propagation as LDBC Graphalytics defines it: in each round all users take the commonest label among their followers
 * and followees, and the lowest of those that tie. GraphX's own breaks ties by chance.
 */
final class Communities {
    static final int ITERATIONS = 10;

    private Communities() {}

    static Outcome of(Follows follows, int iterations, int top) {
        Graph<Long, Boolean> labelled = follows.graph().mapVertices((id, none) -> id);
        for (int round = 0; round < iterations; round++) {
            JavaPairRDD<Long, Longs> heard = labelled.aggregateMessages(
                    follow -> {
                        follow.sendToSrc(new Longs(follow.dstAttr()));
                        follow.sendToDst(new Longs(follow.srcAttr()));
                    },
                    Longs::addAll,
                    TripletFields.All);
            labelled = labelled.advanceTo(
                    labelled.joinVertices(heard, new Longs(), (id, old, labels) -> commonest(labels.sorted())));
        }
        return Groups.of(labelled.vertices(), new Findings().fact("iterations", iterations), top);
    }

    private static long commonest(long[] sorted) {
        long best = sorted[0];
        int longest = 1;
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] == sorted[i - longest]) {
                best = sorted[i];
                longest++;
            }
        }
        return best;
    }
}
