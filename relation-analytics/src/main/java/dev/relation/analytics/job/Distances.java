package dev.relation.analytics.job;

import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The fewest follows that lead from one user to each of the others. */
final class Distances {
    /** A social graph has fewer. A chain would fill the screen. */
    private static final int MAX_LISTED = 100;

    private Distances() {}

    static Outcome of(Follows follows, @Nullable Long asked, long forOneTask) {
        long from = asked != null ? asked : followsMost(follows);
        JavaPairRDD<Long, Long> distances = follows.count() <= forOneTask
                ? follows.pairs()
                        .coalesce(1)
                        .mapPartitionsToPair(all -> new LocalGraph(all).distances(from))
                        .repartition(follows.pairs().getNumPartitions())
                : Spread.lowest(follows.graph().mapVertices((id, _) -> id == from ? 0 : Spread.UNREACHED), 1)
                        .vertices()
                        .filter(user -> user._2() != Spread.UNREACHED);
        JavaPairRDD<Long, Long> levels =
                distances.mapToPair(user -> new Tuple2<>(user._2(), 1L)).reduceByKey(Long::sum);
        long reached = levels.values().fold(0L, Long::sum) - 1;
        if (reached < 0) {
            throw new IllegalArgumentException("user " + from + " is not in this graph");
        }
        long steps = levels.map(level -> level._1() * level._2()).fold(0L, Long::sum);
        var findings = new Findings()
                .fact("from", Long.toString(from))
                .fact("reached", reached)
                .fact("farthest", levels.count() - 1)
                .fact("mean", Findings.ratio((double) steps, (double) reached))
                .table(
                        "levels",
                        List.of("distance", "users"),
                        levels.filter(level -> level._1() >= 1 && level._1() <= MAX_LISTED).collect().stream()
                                .sorted((one, other) -> one._1().compareTo(other._1()))
                                .map(level -> List.<Object>of(level._1(), level._2()))
                                .toList());
        return new Outcome(findings.report(), distances.map(user -> Outcome.row(user._1(), user._2())));
    }

    private static long followsMost(Follows follows) {
        return Findings.highest(follows.pairs().mapValues(_ -> 1L).reduceByKey(Long::sum), 1).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the graph has no user to measure from"))
                ._1();
    }
}
