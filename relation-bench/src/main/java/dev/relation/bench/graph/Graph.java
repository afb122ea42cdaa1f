package dev.relation.bench.graph;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/**
 * A power-law graph, held in about five bytes a follow. Users are numbered from the most followed down, and the service
 * knows them by scattered ids.
 */
public final class Graph {
    public static final int MIN_FOLLOWS = 10_000;
    public static final int MAX_FOLLOWS = 100_000_000;

    /** The user who has a fifth of all follows. */
    public static final int CELEBRITY = 0;

    /** Every generated follow is older than this, and so older than any that a run makes. */
    public static final long END = Instant.parse("2025-01-01T00:00:00Z").toEpochMilli();

    private static final long HISTORY = Duration.ofDays(5 * 365).toMillis();
    private static final long ODD = 0x1E37_79B9_7F4A_7C15L;
    private static final long INVERSE =
            BigInteger.valueOf(ODD).modInverse(BigInteger.TWO.pow(63)).longValue();

    private final long seed;
    private final long salt;
    private final int[] starts;
    private final int[] followees;

    /** A user's followees are in order, from {@code starts[user]} to {@code starts[user + 1]}. */
    Graph(long seed, int[] starts, int[] followees) {
        this.seed = seed;
        this.salt = scramble(seed + 1);
        this.starts = starts;
        this.followees = followees;
    }

    public static Graph generate(int follows, long seed) {
        if (follows < MIN_FOLLOWS || follows > MAX_FOLLOWS) {
            throw new IllegalArgumentException("--follows must be from " + MIN_FOLLOWS + " to " + MAX_FOLLOWS);
        }
        return new Generator(follows, seed).generate();
    }

    public long seed() {
        return seed;
    }

    public int users() {
        return starts.length - 1;
    }

    public int follows() {
        return followees.length;
    }

    /** A number past the last user has an id too, which nobody else has. */
    public long id(int user) {
        long product = ((user + salt) * ODD) & Long.MAX_VALUE;
        return product ^ (product >>> 32);
    }

    /** The user with this id, or -1 if there is none. */
    public int user(long id) {
        long user = ((id ^ (id >>> 32)) * INVERSE - salt) & Long.MAX_VALUE;
        return user < users() ? (int) user : -1;
    }

    public boolean follows(int follower, int followee) {
        return Arrays.binarySearch(followees, starts[follower], starts[follower + 1], followee) >= 0;
    }

    public int followingCount(int user) {
        return starts[user + 1] - starts[user];
    }

    public IntStream following(int user) {
        return Arrays.stream(followees, starts[user], starts[user + 1]);
    }

    /** When a follow began, in milliseconds since the epoch. */
    public long since(int follower, int followee) {
        return END - 1 - Long.remainderUnsigned(scramble(salt + ((long) follower << 32) + followee), HISTORY);
    }

    /** Draws users by how many they follow. */
    public IntSupplier likelyFollowers(SplittableRandom random) {
        return () -> {
            // Everyone follows someone, so no two starts are equal.
            int place = Arrays.binarySearch(starts, random.nextInt(follows()));
            return place >= 0 ? place : -place - 2;
        };
    }

    /** Draws users as this graph's followees were drawn. */
    public IntSupplier likelyFollowees(SplittableRandom random) {
        IntSupplier others = Generator.followees(users(), random);
        return () -> random.nextInt(5) == 0 ? CELEBRITY : others.getAsInt();
    }

    int start(int user) {
        return starts[user];
    }

    int followee(int follow) {
        return followees[follow];
    }

    static long scramble(long value) {
        long once = (value ^ (value >>> 31)) * ODD;
        long twice = (once ^ (once >>> 29)) * ODD;
        return twice ^ (twice >>> 32);
    }
}
