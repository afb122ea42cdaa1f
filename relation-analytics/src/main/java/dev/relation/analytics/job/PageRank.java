package dev.relation.analytics.job;

import dev.relation.analytics.graph.Checkpoints;
import dev.relation.analytics.graph.Functions.Merge;
import dev.relation.analytics.graph.Functions.Of;
import java.io.Serializable;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.graphx.Edge;
import org.apache.spark.graphx.EdgeContext;
import org.apache.spark.graphx.EdgeRDD;
import org.apache.spark.graphx.EdgeTriplet;
import org.apache.spark.graphx.Graph;
import org.apache.spark.graphx.TripletFields;
import org.apache.spark.graphx.VertexRDD;
import org.apache.spark.graphx.impl.GraphImpl;
import org.apache.spark.storage.StorageLevel;
import scala.Function3;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/**
 * PageRank as LDBC Graphalytics defines it: the ranks sum to 1, and a user who follows nobody shares theirs with everyone in
 * each round. GraphX's own drops that share and rescales at the end, which agrees only in the limit.
 *
 * <p>It calls GraphX directly, so that values are held and shipped as arrays of doubles. To Java each is an Object.
 */
final class PageRank {
    private interface Join<T> extends Function3<Object, Object, T, Object>, Serializable {}

    static final double DAMPING = 0.85;
    static final int ITERATIONS = 100;

    /** It stops once a round moves less rank than this, over all users. */
    private static final double TOLERANCE = 1e-6;

    private static final ClassTag<Object> DOUBLE = ClassTag.Double();
    private static final Merge<Object> PLUS = (one, other) -> (double) one + (double) other;

    private PageRank() {}

    static Outcome of(Follows follows, double damping, int iterations, int top) {
        Graph<Object, Object> graph = withShares(follows);
        double users = (double) graph.vertices().count();
        VertexRDD<Object> ranks = graph.vertices().mapValues((Of<Object, Object>) _ -> 1 / users, DOUBLE);
        int rounds = 0;
        double moved = 1;
        for (; rounds < iterations && moved >= TOLERANCE; rounds++) {
            VertexRDD<Object> received = on(ranks, graph.edges())
                    .aggregateMessages(
                            (Of<EdgeContext<Object, Object, Object>, BoxedUnit>) PageRank::passOn,
                            PLUS,
                            TripletFields.Src,
                            DOUBLE);
            received.cache();
            double everyones = (1 - damping * sum(received)) / users;
            Join<Option<Object>> rank = (_, _, sum) -> everyones + damping * orZero(sum);
            VertexRDD<Object> next = ranks.leftZipJoin(received, rank, DOUBLE, DOUBLE);
            Checkpoints.ask(next.partitionsRDD());
            Join<Object> change = (_, before, after) -> Math.abs((double) before - (double) after);
            moved = sum(ranks.innerZipJoin(next, change, DOUBLE, DOUBLE));
            received.unpersist(false);
            ranks.unpersist(false);
            ranks = next;
        }
        JavaPairRDD<Long, Double> result =
                ranks.toJavaRDD().mapToPair(user -> new Tuple2<>((Long) user._1(), (Double) user._2()));
        var findings = new Findings()
                .fact("iterations", rounds)
                .fact("converged", moved < TOLERANCE)
                .ranking("top", "userId", "value", Findings.highest(result, top));
        return new Outcome(findings.report(), result.map(user -> Outcome.row(user._1(), user._2())));
    }

    /** Each edge has the share of its source's rank that it carries. */
    private static Graph<Object, Object> withShares(Follows follows) {
        var edges = follows.pairs().map(pair -> new Edge<Object>(pair._1(), pair._2(), 0.0));
        StorageLevel storage = StorageLevel.MEMORY_AND_DISK();
        Graph<Object, Object> graph = Graph.fromEdges(edges.rdd(), 0.0, storage, storage, DOUBLE, DOUBLE);
        Of<EdgeContext<Object, Object, Object>, BoxedUnit> count = follow -> {
            follow.sendToSrc(1.0);
            return BoxedUnit.UNIT;
        };
        Join<Option<Object>> orNone = (_, _, counted) -> orZero(counted);
        VertexRDD<Object> following = graph.vertices()
                .leftZipJoin(graph.aggregateMessages(count, PLUS, TripletFields.None, DOUBLE), orNone, DOUBLE, DOUBLE);
        Of<EdgeTriplet<Object, Object>, Object> share = follow -> 1 / (double) follow.srcAttr();
        return on(following, graph.edges())
                .mapTriplets(share, TripletFields.Src, DOUBLE)
                .cache();
    }

    private static BoxedUnit passOn(EdgeContext<Object, Object, Object> follow) {
        follow.sendToDst((double) follow.srcAttr() * (double) follow.attr());
        return BoxedUnit.UNIT;
    }

    private static Graph<Object, Object> on(VertexRDD<Object> vertices, EdgeRDD<Object> edges) {
        return GraphImpl.fromExistingRDDs(vertices, edges, DOUBLE, DOUBLE);
    }

    private static double orZero(Option<Object> value) {
        return value.isDefined() ? (double) value.get() : 0;
    }

    private static double sum(VertexRDD<Object> values) {
        return values.toJavaRDD().mapToDouble(user -> (double) user._2()).sum();
    }
}
