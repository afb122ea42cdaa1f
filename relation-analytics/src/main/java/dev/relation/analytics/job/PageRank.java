package dev.relation.analytics.job;

import dev.relation.analytics.graph.Direction;
import dev.relation.analytics.graph.Graph;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.graphx.TripletFields;

/**
 * PageRank as LDBC Graphalytics defines it: the ranks sum to 1, and a user who follows nobody shares theirs with everyone in
 * each round. GraphX's own drops that share and rescales at the end, which agrees only in the limit.
 */
final class PageRank {
    static final double DAMPING = 0.85;
    static final int ITERATIONS = 100;

    /** It stops once a round moves less rank than this, over all users. */
    private static final double TOLERANCE = 1e-6;

    // A user's value is an array, since the serializer takes no record.
    private static final int RANK = 0;
    private static final int FOLLOWING = 1;
    private static final int MOVED = 2;

    private PageRank() {}

    static Outcome of(Follows follows, double damping, int iterations, int top) {
        Graph<Boolean, Boolean> graph = follows.graph();
        double users = (double) graph.vertexCount();
        Graph<double[], Boolean> ranked =
                graph.advanceTo(graph.joinVertices(graph.degrees(Direction.OUT), 0L, (id, none, following) ->
                        new double[] {1 / users, following.doubleValue(), 1}));
        int rounds = 0;
        Totals totals = Totals.of(ranked);
        for (; rounds < iterations && totals.moved() >= TOLERANCE; rounds++) {
            double everyones = (1 - damping + damping * totals.unshared()) / users;
            JavaPairRDD<Long, Double> received = ranked.aggregateMessages(
                    follow -> follow.sendToDst(follow.srcAttr()[RANK] / follow.srcAttr()[FOLLOWING]),
                    Double::sum,
                    TripletFields.Src);
            ranked = ranked.advanceTo(ranked.joinVertices(received, 0.0, (id, user, sum) -> {
                double rank = everyones + damping * sum;
                return new double[] {rank, user[FOLLOWING], Math.abs(rank - user[RANK])};
            }));
            totals = Totals.of(ranked);
        }
        JavaPairRDD<Long, Double> ranks = ranked.vertices().mapValues(user -> user[RANK]);
        var findings = new Findings()
                .fact("iterations", rounds)
                .fact("converged", totals.moved() < TOLERANCE)
                .ranking("top", "userId", "value", Findings.highest(ranks, top));
        return new Outcome(findings.report(), ranks.map(user -> Outcome.row(user._1(), user._2())));
    }

    /** @param unshared the rank of those who follow nobody */
    private record Totals(double unshared, double moved) {
        static Totals of(Graph<double[], ?> ranked) {
            double[] sums = ranked.vertices()
                    .map(user -> new double[] {user._2()[FOLLOWING] == 0 ? user._2()[RANK] : 0, user._2()[MOVED]})
                    .fold(new double[2], (one, other) -> new double[] {one[0] + other[0], one[1] + other[1]});
            return new Totals(sums[0], sums[1]);
        }
    }
}
