package dev.relation.match;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;

/** A random graph and pattern, and the matches by trying every user for every vertex. It knows nothing of ties. */
final class BruteForce {
    private record Edge(int from, int to, boolean directed) {}

    final boolean[][] follows;
    final int size;
    final boolean induced;
    private final List<Edge> edges = new ArrayList<>();

    BruteForce(Random random, int size) {
        this.size = size;
        induced = random.nextInt(4) == 0;
        double directed = List.of(0.0, 0.0, 1.0, 0.5).get(random.nextInt(4));
        double extra = Math.pow(random.nextDouble(), 2) * 0.8;
        for (int v = 1; v < size; v++) {
            int parent = random.nextInt(v);
            for (int u = 0; u < v; u++) {
                if (u == parent || random.nextDouble() < extra) {
                    addEdge(random, u, v, random.nextDouble() < directed);
                }
            }
        }
        int users = Math.max(8, 20 - 2 * size);
        double density = 0.15 + 0.45 * random.nextDouble();
        follows = new boolean[users][users];
        for (int u = 0; u < users; u++) {
            for (int v = 0; v < users; v++) {
                follows[u][v] = u != v && random.nextDouble() < (v < 2 ? 0.85 : density);
            }
        }
    }

    String pattern() {
        return edges.stream()
                .map(edge -> "v" + edge.from + (edge.directed ? ">v" : "-v") + edge.to)
                .collect(Collectors.joining(","));
    }

    /** Matches that differ only by a symmetry have the same key. Absent if the users are no match. */
    Optional<String> key(int[] users) {
        for (int v = 0; v < size; v++) {
            if (!fits(users, v)) {
                return Optional.empty();
            }
        }
        return Optional.of(edges.stream()
                .map(edge -> {
                    int from = users[edge.from];
                    int to = users[edge.to];
                    return edge.directed ? from + ">" + to : Math.min(from, to) + "-" + Math.max(from, to);
                })
                .sorted()
                .collect(Collectors.joining(",")));
    }

    /** The users of each match, by its key. */
    Map<String, int[]> matches() {
        var matches = new HashMap<String, int[]>();
        extend(new int[size], 0, matches);
        return matches;
    }

    private void addEdge(Random random, int u, int v, boolean directed) {
        int ways = directed ? random.nextInt(5) : 0;
        if (ways != 1 && ways != 2) {
            edges.add(new Edge(u, v, directed));
        }
        if (ways == 1 || ways == 2 || ways == 3) {
            edges.add(new Edge(v, u, true));
        }
    }

    private void extend(int[] users, int vertex, Map<String, int[]> matches) {
        if (vertex == size) {
            matches.put(key(users).orElseThrow(), users.clone());
            return;
        }
        for (users[vertex] = 0; users[vertex] < follows.length; users[vertex]++) {
            if (fits(users, vertex)) {
                extend(users, vertex + 1, matches);
            }
        }
    }

    private boolean fits(int[] users, int v) {
        for (int u = 0; u < v; u++) {
            boolean there = follows[users[u]][users[v]];
            boolean back = follows[users[v]][users[u]];
            boolean wantsThere = edges.contains(new Edge(u, v, true));
            boolean wantsBack = edges.contains(new Edge(v, u, true));
            boolean fits = edges.contains(new Edge(u, v, false))
                    ? there || back
                    : induced
                            ? there == wantsThere && back == wantsBack
                            : (there || !wantsThere) && (back || !wantsBack);
            if (users[u] == users[v] || !fits) {
                return false;
            }
        }
        return true;
    }
}
