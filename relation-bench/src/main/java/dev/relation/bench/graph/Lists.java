package dev.relation.bench.graph;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Both lists of each user of a graph, for which it holds the follows once more, by followee. */
public final class Lists {
    /** Ordered as a page is: newest first, and ties by id descending. */
    public record Entry(long id, long since) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return since == other.since ? Long.compare(other.id, id) : Long.compare(other.since, since);
        }
    }

    private final Graph graph;
    private final int[] starts;
    private final int[] followers;

    public Lists(Graph graph) {
        this.graph = graph;
        this.starts = new int[graph.users() + 1];
        this.followers = new int[graph.follows()];
        for (int follow = 0; follow < graph.follows(); follow++) {
            starts[graph.followee(follow)]++;
        }
        // Each is now the end of its list, and moves to the start as the list is filled.
        Arrays.parallelPrefix(starts, Integer::sum);
        for (int user = 0; user < graph.users(); user++) {
            for (int follow = graph.start(user); follow < graph.start(user + 1); follow++) {
                followers[--starts[graph.followee(follow)]] = user;
            }
        }
    }

    public Graph graph() {
        return graph;
    }

    public int size(int user, Direction direction) {
        return direction == Direction.FOLLOWING ? graph.followingCount(user) : starts[user + 1] - starts[user];
    }

    /** In no order. */
    public Stream<Entry> entries(int user, Direction direction) {
        return direction == Direction.FOLLOWING
                ? graph.following(user).mapToObj(other -> new Entry(graph.id(other), graph.since(user, other)))
                : Arrays.stream(followers, starts[user], starts[user + 1])
                        .mapToObj(other -> new Entry(graph.id(other), graph.since(other, user)));
    }

    /** An everyday user: the least known of those whose list has a hundred entries, or else of those nearest to it. */
    public int ordinary(Direction direction) {
        return IntStream.range(1, graph.users())
                .reduce((best, user) ->
                        Math.abs(size(user, direction) - 100) <= Math.abs(size(best, direction) - 100) ? user : best)
                .orElseThrow();
    }
}
