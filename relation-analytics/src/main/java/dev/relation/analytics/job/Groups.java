package dev.relation.analytics.job;

import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/** The outcome of a job that puts each user in one group. */
final class Groups {
    private Groups() {}

    static Outcome of(JavaPairRDD<Long, Long> labels, Findings findings, int top) {
        JavaPairRDD<Long, Long> sizes =
                labels.mapToPair(user -> new Tuple2<>(user._2(), 1L)).reduceByKey(Long::sum);
        var largest = Findings.highest(sizes, top);
        findings.fact("count", sizes.count())
                .fact("largest", largest.isEmpty() ? 0L : largest.get(0)._2())
                .ranking("top", "label", "users", largest);
        return new Outcome(findings.report(), labels.map(user -> Outcome.row(user._1(), user._2())));
    }
}
