package dev.relation.analytics.job;

import dev.relation.analytics.graph.Direction;
import dev.relation.analytics.graph.Graph;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.graphx.TripletFields;
import scala.Tuple2;

/**
 * Label propagation as LDBC Graphalytics defines it: in each round all users take the commonest label among their followers
 * and followees, and the lowest of those that tie. GraphX's own breaks ties by chance.
 */
final class Communities {
    static final int ITERATIONS = 10;

    private Communities() {}

    static Outcome of(Follows follows, int iterations, int top) {
        Graph<Long, Boolean> labelled = follows.graph().mapVertices((id, _) -> id);
        for (int round = 0; round < iterations; round++) {
            JavaPairRDD<Long, Longs> heard = labelled.aggregateMessages(
                    follow -> {
                        follow.sendToSrc(new Longs(follow.dstAttr()));
                        follow.sendToDst(new Longs(follow.srcAttr()));
                    },
                    Longs::addAll,
                    TripletFields.All);
            labelled = labelled.advanceTo(
                    labelled.joinVertices(heard, new Longs(), (_, _, labels) -> commonest(labels.sorted())));
        }
        var findings =
                new Findings().fact("iterations", iterations).fact("modularity", modularity(labelled, follows.count()));
        return Groups.of(labelled.vertices(), findings, top);
    }

    /** The share of follows within a community, less the share that chance would give users of these degrees. */
    private static double modularity(Graph<Long, Boolean> labelled, long follows) {
        long inside = labelled.triplets()
                .filter(edge -> edge.srcAttr().equals(edge.dstAttr()))
                .count();
        double byChance = byLabel(labelled, Direction.IN)
                .join(byLabel(labelled, Direction.OUT))
                .mapToDouble(community ->
                        community._2()._1().doubleValue() * community._2()._2() / follows)
                .sum();
        return Findings.ratio(inside - byChance, (double) follows);
    }

    private static JavaPairRDD<Long, Long> byLabel(Graph<Long, Boolean> labelled, Direction direction) {
        return labelled.joinVertices(labelled.degrees(direction), 0L, (_, label, degree) -> new Tuple2<>(label, degree))
                .vertices()
                .mapToPair(Tuple2::_2)
                .reduceByKey(Long::sum);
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
