package dev.relation.analytics.job;

import dev.relation.analytics.graph.Direction;
import dev.relation.analytics.graph.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.spark.api.java.JavaSparkContext;

/** The size of the graph, its reciprocity, and how its degrees are distributed. */
final class Summary {
    private static final int BAR_WIDTH = 24;

    /** How many users have each degree. The degrees sum to the follows, so few differ. */
    private record Distribution(NavigableMap<Long, Long> users) {
        Distribution(Graph<?, ?> graph, Direction direction) {
            this(new TreeMap<>(graph.degrees(direction).values().countByValue()));
        }

        long highest() {
            return users.isEmpty() ? 0 : users.lastKey();
        }

        long between(long from, long to) {
            return users.subMap(from, true, to, true).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
        }
    }

    private Summary() {}

    static Outcome of(Follows follows) {
        Graph<Boolean, Boolean> graph = follows.graph();
        var followers = new Distribution(graph, Direction.IN);
        var following = new Distribution(graph, Direction.OUT);
        long users = graph.vertexCount();
        graph.unpersist();
        long mutualPairs = follows.count() - follows.undirected().edgeCount();

        var findings = new Findings()
                .fact("users", users)
                .fact("follows", follows.count())
                .fact("mutualPairs", mutualPairs)
                .fact("reciprocity", Findings.ratio(2.0 * mutualPairs, (double) follows.count()))
                .fact("meanFollowers", Findings.ratio((double) follows.count(), (double) users))
                .fact("mostFollowers", followers.highest())
                .fact("mostFollowing", following.highest());
        plot(findings, followers, following, users);

        var degrees = new TreeSet<>(followers.users().keySet());
        degrees.addAll(following.users().keySet());
        List<Number[]> rows = degrees.stream()
                .map(degree ->
                        Outcome.row(degree, followers.between(degree, degree), following.between(degree, degree)))
                .toList();
        var spark = JavaSparkContext.fromSparkContext(follows.pairs().context());
        return new Outcome(findings.report(), spark.parallelize(rows, 1));
    }

    /** Both scales are logarithmic, on which a power law is a straight edge. */
    private static void plot(Findings findings, Distribution followers, Distribution following, long users) {
        var ranges = new ArrayList<List<Object>>();
        var lines = new ArrayList<List<String>>();
        lines.add(List.of("Degree", "Followers", "", "Following", ""));
        long highest = Math.max(followers.highest(), following.highest());
        for (long from = 0; users > 0 && from <= highest; from = Math.max(1, 2 * from)) {
            long to = Math.max(0, 2 * from - 1);
            long in = followers.between(from, to);
            long out = following.between(from, to);
            ranges.add(List.of(from, to, in, out));
            lines.add(List.of(
                    Findings.text(from) + (from == to ? "" : "-" + Findings.text(to)),
                    Findings.text(in),
                    bar(in, users),
                    Findings.text(out),
                    bar(out, users)));
        }
        findings.drawing(
                "distribution",
                List.of("from", "to", "usersByFollowers", "usersByFollowing"),
                ranges,
                "Users with each degree (logarithmic bars)\n" + Findings.aligned(lines));
    }

    private static String bar(long count, long users) {
        int length = (int) Math.ceil(Math.log1p((double) count) / Math.log1p((double) users) * BAR_WIDTH);
        return "#".repeat(length) + " ".repeat(BAR_WIDTH - length);
    }
}
