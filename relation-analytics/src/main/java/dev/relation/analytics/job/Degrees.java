package dev.relation.analytics.job;

import dev.relation.analytics.graph.Direction;
import dev.relation.analytics.graph.Graph;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/** How many follow each user, and how many each follows. */
final class Degrees {
    private Degrees() {}

    static Outcome of(Follows follows, int top) {
        Graph<Boolean, Boolean> graph = follows.graph();
        JavaPairRDD<Long, Long> followers = graph.degrees(Direction.IN);
        JavaPairRDD<Long, Long> following = graph.degrees(Direction.OUT);
        var findings = new Findings()
                .fact("users", graph.vertexCount())
                .ranking("mostFollowers", "userId", "value", Findings.highest(followers, top))
                .ranking("mostFollowing", "userId", "value", Findings.highest(following, top));
        return new Outcome(findings.report(), followers.join(following).map(user -> {
            Tuple2<Long, Long> degrees = user._2();
            return Outcome.row(user._1(), degrees._1(), degrees._2(), degrees._1() + degrees._2());
        }));
    }
}
