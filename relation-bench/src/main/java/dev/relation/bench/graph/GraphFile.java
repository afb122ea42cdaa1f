package dev.relation.bench.graph;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a graph as CSV, with its rows in no order. */
public final class GraphFile {
    private static final int BLOCK = 16;
    private static final int BUFFER = 1 << 16;

    private GraphFile() {}

    public static void write(Graph graph, Path file) throws IOException {
        int[] firstFollowers = firstFollowers(graph);
        var text = new StringBuilder("follower_id,followee_id,created_at\n");
        try (var output = Files.newOutputStream(file)) {
            for (int row = 0; row < graph.follows(); row++) {
                int follow = shuffle(row, graph.follows(), graph.seed());
                int follower = firstFollowers[follow / BLOCK];
                while (graph.start(follower + 1) <= follow) {
                    follower++;
                }
                int followee = graph.followee(follow);
                text.append(graph.id(follower)).append(',');
                text.append(graph.id(followee)).append(',');
                text.append(graph.since(follower, followee)).append('\n');
                if (text.length() >= BUFFER || row == graph.follows() - 1) {
                    output.write(text.toString().getBytes(US_ASCII));
                    text.setLength(0);
                }
            }
        }
    }

    /** Whose follow begins each block, which saves a binary search for every row. */
    private static int[] firstFollowers(Graph graph) {
        var followers = new int[Math.ceilDiv(graph.follows(), BLOCK)];
        int user = 0;
        for (int block = 0; block < followers.length; block++) {
            while (graph.start(user + 1) <= block * BLOCK) {
                user++;
            }
            followers[block] = user;
        }
        return followers;
    }

    /** A permutation that takes no memory: a Feistel network, repeated until its result is under the size. */
    private static int shuffle(int row, int size, long seed) {
        int half = Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(size), 2);
        int mask = (1 << half) - 1;
        int value = row;
        do {
            for (long round = 1; round <= 4; round++) {
                int low = value & mask;
                int noise = (int) Graph.scramble(seed + (round << 32) + low) & mask;
                value = (low << half) | ((value >>> half) ^ noise);
            }
        } while (value >= size);
        return value;
    }
}
