package dev.relation.analytics.job;

import dev.relation.analytics.graph.Direction;
import dev.relation.analytics.graph.Graph;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.graphx.EdgeContext;
import org.apache.spark.graphx.TripletFields;
import scala.Tuple2;

/**
 * Triangles, ignoring direction, and the clustering that follows from them.
 *
 * <p>A user lists only the neighbours of higher degree, so no list is longer than the root of twice the edges, even a
 * celebrity's. GraphX's own ships whole lists, and counts in an int. Each triangle is found once, by its lowest corner, who
 * tallies it for the other two as well.
 */
final class Triangles {
    // A tally: a user's triangles, the follows between their neighbours, and at the end the number of their neighbours.
    private static final int TRIANGLES = 0;
    private static final int FOLLOWS = 1;
    private static final int NEIGHBOURS = 2;
    private static final int WIDTH = 2;

    private Triangles() {}

    static Outcome count(Follows follows, int top) {
        JavaPairRDD<Long, Long> triangles = tallies(follows).mapValues(tally -> tally[TRIANGLES]);
        var findings = new Findings()
                .fact("count", triangles.values().fold(0L, Math::addExact) / 3)
                .ranking("top", "userId", "value", Findings.highest(triangles, top));
        return new Outcome(findings.report(), triangles.map(user -> Outcome.row(user._1(), user._2())));
    }

    static Outcome clustering(Follows follows) {
        JavaPairRDD<Long, double[]> shares = tallies(follows).mapValues(tally -> {
            double possible = tally[NEIGHBOURS] * (tally[NEIGHBOURS] - 1.0);
            return new double[] {
                Findings.ratio((double) tally[FOLLOWS], possible), Findings.ratio(2.0 * tally[TRIANGLES], possible)
            };
        });
        double users = (double) shares.count();
        var findings = new Findings()
                .fact(
                        "mean",
                        Findings.ratio(shares.mapToDouble(user -> user._2()[0]).sum(), users))
                .fact(
                        "undirectedMean",
                        Findings.ratio(shares.mapToDouble(user -> user._2()[1]).sum(), users));
        return new Outcome(findings.report(), shares.map(user -> Outcome.row(user._1(), user._2()[0], user._2()[1])));
    }

    private static JavaPairRDD<Long, long[]> tallies(Follows follows) {
        Graph<Boolean, Boolean> pairs = follows.undirected().cache();
        Graph<Long, Boolean> degrees = pairs.withValues(pairs.degrees(Direction.BOTH), 0L);
        Graph<long[], Boolean> lists = degrees.joinVertices(
                degrees.aggregateMessages(Triangles::tellTheLower, Longs::addAll, TripletFields.All),
                new Longs(),
                (_, _, higher) -> higher.sorted());
        JavaPairRDD<Long, long[]> found =
                lists.aggregateMessages(Triangles::intersect, Triangles::add, TripletFields.All);
        JavaPairRDD<Long, long[]> tallies = lists.joinVertices(
                        found, new long[0], (_, higher, all) -> new Tuple2<>(higher, all))
                .vertices()
                .flatMapToPair(
                        user -> handOut(user._1(), user._2()._1(), user._2()._2()));
        return degrees.joinVertices(degrees.deliver(tallies, Triangles::add), new long[WIDTH], (_, degree, tally) ->
                        new long[] {tally[TRIANGLES], tally[FOLLOWS], degree})
                .vertices()
                .cache();
    }

    private static void tellTheLower(EdgeContext<Long, Boolean, Longs> edge) {
        if (edge.srcAttr() <= edge.dstAttr()) {
            edge.sendToSrc(new Longs(entry(edge.dstId(), edge.attr())));
        } else {
            edge.sendToDst(new Longs(entry(edge.srcId(), edge.attr())));
        }
    }

    private static void intersect(EdgeContext<long[], Boolean, long[]> edge) {
        int place = Arrays.binarySearch(edge.srcAttr(), entry(edge.dstId(), edge.attr()));
        boolean sourceIsLower = place >= 0;
        long[] low = sourceIsLower ? edge.srcAttr() : edge.dstAttr();
        long[] middle = sourceIsLower ? edge.dstAttr() : edge.srcAttr();
        int between = sourceIsLower ? place : Arrays.binarySearch(low, entry(edge.srcId(), edge.attr()));

        // A tally for each entry of the lower user's list, and then their own.
        long[] tallies = null;
        for (int i = 0, j = 0; i < low.length && j < middle.length; ) {
            int order = Long.compare(low[i] >> 1, middle[j] >> 1);
            if (order == 0) {
                tallies = tallies != null ? tallies : new long[WIDTH * (low.length + 1)];
                tally(tallies, low.length, middle[j]);
                tally(tallies, between, low[i]);
                tally(tallies, i, low[between]);
            }
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        if (tallies != null && sourceIsLower) {
            edge.sendToSrc(tallies);
        } else if (tallies != null) {
            edge.sendToDst(tallies);
        }
    }

    /** An id has 63 bits, which leaves one to say that the follow goes both ways. */
    private static long entry(long id, boolean mutual) {
        return (id << 1) | (mutual ? 1 : 0);
    }

    private static void tally(long[] tallies, int corner, long oppositeEntry) {
        tallies[WIDTH * corner + TRIANGLES]++;
        tallies[WIDTH * corner + FOLLOWS] += 1 + (oppositeEntry & 1);
    }

    private static Iterator<Tuple2<Long, long[]>> handOut(long user, long[] higher, long[] tallies) {
        return IntStream.range(0, tallies.length / WIDTH)
                .filter(corner -> tallies[WIDTH * corner + TRIANGLES] > 0)
                .mapToObj(corner -> new Tuple2<>(
                        corner == higher.length ? user : higher[corner] >>> 1,
                        Arrays.copyOfRange(tallies, WIDTH * corner, WIDTH * (corner + 1))))
                .iterator();
    }

    private static long[] add(long[] sums, long[] more) {
        Arrays.setAll(sums, i -> sums[i] + more[i]);
        return sums;
    }
}
