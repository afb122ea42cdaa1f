package dev.relation.analytics.job;

import java.util.Arrays;
import java.util.Iterator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import scala.Tuple2;

/**
 * Edges that one task holds. A search here takes one pass, where across tasks it takes a round for each step of the longest
 * path. Vertices are numbered in the order of their ids.
 */
final class LocalGraph {
    /** So many take about 300 MB, which an executor of Spark's default size has. */
    static final long MAX_FOLLOWS = 5_000_000;

    private static final int NONE = -1;

    private final long[] ids;

    /** The edges of vertex v lead to {@code targets[starts[v]]}, and so on up to {@code starts[v + 1]}. */
    private final int[] starts;

    private final int[] targets;

    LocalGraph(Iterator<Tuple2<Long, Long>> edges) {
        var ends = new Longs();
        edges.forEachRemaining(edge -> {
            ends.add(edge._1());
            ends.add(edge._2());
        });
        long[] sorted = ends.sorted();
        ids = IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .mapToLong(i -> sorted[i])
                .toArray();
        starts = new int[ids.length + 1];
        targets = new int[ends.size() / 2];
        for (int i = 0; i < ends.size(); i += 2) {
            starts[vertex(ends.get(i))]++;
        }
        for (int v = 0; v < ids.length; v++) {
            starts[v + 1] += starts[v];
        }
        for (int i = 0; i < ends.size(); i += 2) {
            targets[--starts[vertex(ends.get(i))]] = vertex(ends.get(i + 1));
        }
    }

    /** Each id with the lowest id of its weak component, by union and find. */
    Iterator<Tuple2<Long, Long>> components() {
        int[] parents = IntStream.range(0, ids.length).toArray();
        for (int v = 0; v < ids.length; v++) {
            for (int edge = starts[v]; edge < starts[v + 1]; edge++) {
                int one = root(parents, v);
                int other = root(parents, targets[edge]);
                parents[Math.max(one, other)] = Math.min(one, other);
            }
        }
        return each(v -> ids[root(parents, v)]);
    }

    /** Each id with one id that stands for its strong component, by Tarjan's search on a stack of its own. */
    Iterator<Tuple2<Long, Long>> strongComponents() {
        int[] order = unset();
        int[] leaders = unset();
        int[] low = new int[ids.length];
        int[] nextEdge = starts.clone();
        int[] path = new int[ids.length];
        int[] open = new int[ids.length];
        int visited = 0;
        int opened = 0;
        for (int start = 0; start < ids.length; start++) {
            int depth = order[start] == NONE ? 1 : 0;
            path[0] = start;
            while (depth > 0) {
                int v = path[depth - 1];
                if (order[v] == NONE) {
                    order[v] = low[v] = visited++;
                    open[opened++] = v;
                } else if (nextEdge[v] == starts[v + 1]) {
                    depth--;
                    while (low[v] == order[v] && leaders[v] == NONE) {
                        leaders[open[--opened]] = v;
                    }
                } else if (order[targets[nextEdge[v]]] == NONE) {
                    // The edge stays next, so its target's result is taken on the way back.
                    path[depth++] = targets[nextEdge[v]];
                } else {
                    int target = targets[nextEdge[v]++];
                    if (leaders[target] == NONE) {
                        low[v] = Math.min(low[v], low[target]);
                    }
                }
            }
        }
        return each(v -> ids[leaders[v]]);
    }

    /** Each id that can be reached from this one, with the fewest edges that it takes. */
    Iterator<Tuple2<Long, Long>> distances(long from) {
        int[] distances = unset();
        int[] queue = new int[ids.length];
        int queued = 0;
        if (vertex(from) >= 0) {
            queue[queued++] = vertex(from);
            distances[vertex(from)] = 0;
        }
        for (int head = 0; head < queued; head++) {
            int v = queue[head];
            for (int edge = starts[v]; edge < starts[v + 1]; edge++) {
                if (distances[targets[edge]] == NONE) {
                    distances[targets[edge]] = distances[v] + 1;
                    queue[queued++] = targets[edge];
                }
            }
        }
        return each(v -> distances[v]);
    }

    private static int root(int[] parents, int vertex) {
        int v = vertex;
        while (parents[v] != v) {
            parents[v] = parents[parents[v]];
            v = parents[v];
        }
        return v;
    }

    private int vertex(long id) {
        return Arrays.binarySearch(ids, id);
    }

    private int[] unset() {
        int[] values = new int[ids.length];
        Arrays.fill(values, NONE);
        return values;
    }

    private Iterator<Tuple2<Long, Long>> each(IntToLongFunction value) {
        return IntStream.range(0, ids.length)
                .mapToObj(v -> new Tuple2<>(ids[v], value.applyAsLong(v)))
                .filter(pair -> pair._2() != NONE)
                .iterator();
    }
}
