package dev.relation.bench.graph;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;

/** Settles how many each user follows, and then whom. */
final class Generator {
    /** Leaves room under the service's limit of 10,000 for a run's own follows. */
    static final int MAX_FOLLOWING = 9_000;

    private static final double FOLLOW_BACK = 0.4;

    private final long seed;
    private final int users;
    private final SplittableRandom random;
    private final int[] starts;
    private final int[] followees;

    /** Each user's first empty place in {@link #followees}. */
    private final int[] next;

    Generator(int follows, long seed) {
        this.seed = seed;
        this.users = follows / 4;
        this.random = new SplittableRandom(seed);
        this.starts = new int[users + 1];
        this.followees = new int[follows];
        this.next = new int[users];
    }

    Graph generate() {
        int[] degrees = degrees();
        for (int user = 0; user < users; user++) {
            next[user] = starts[user];
            starts[user + 1] = starts[user] + degrees[user];
        }
        addFans();
        addOthers();
        return new Graph(seed, starts, followees);
    }

    /** At least one each. The rest go by rank^-0.4 times Pareto noise, so that well-known users tend to follow more. */
    private int[] degrees() {
        var weights = new float[users];
        double sum = 0;
        for (int user = 0; user < users; user++) {
            weights[user] = (float) (StrictMath.pow(user + 1, -0.4) * StrictMath.pow(1 - random.nextDouble(), -0.55));
            sum += weights[user];
        }
        int most = Math.min(MAX_FOLLOWING, users / 4);
        double scale = (followees.length - users) / sum;
        var degrees = new int[users];
        int left = followees.length;
        for (int user = 0; user < users; user++) {
            degrees[user] = (int) Math.min(most, 1 + weights[user] * scale);
            left -= degrees[user];
        }
        while (left > 0) {
            int user = random.nextInt(users);
            if (degrees[user] < most) {
                degrees[user]++;
                left--;
            }
        }
        return degrees;
    }

    private void addFans() {
        int wanted = followees.length / 5;
        for (int user = 1; user < users; user++) {
            if (random.nextInt(users - user) < wanted) {
                followees[next[user]++] = Graph.CELEBRITY;
                wanted--;
            }
        }
    }

    /** A followee who has not chosen yet, and has room, may follow back. */
    private void addOthers() {
        IntSupplier draw = followees(users, random);
        var lastFollower = new int[users];
        Arrays.fill(lastFollower, -1);
        for (int user = 0; user < users; user++) {
            lastFollower[user] = user;
            for (int place = starts[user]; place < next[user]; place++) {
                lastFollower[followees[place]] = user;
            }
            while (hasRoom(user)) {
                int other = draw.getAsInt();
                if (lastFollower[other] != user) {
                    lastFollower[other] = user;
                    followees[next[user]++] = other;
                    if (user != Graph.CELEBRITY && random.nextDouble() < FOLLOW_BACK && hasRoom(other)) {
                        followees[next[other]++] = user;
                    }
                }
            }
            Arrays.sort(followees, starts[user], starts[user + 1]);
        }
    }

    /** Draws anyone but the celebrity, by rank^-0.8. */
    static IntSupplier followees(int users, SplittableRandom random) {
        double span = StrictMath.pow(users, 0.2) - 1;
        return () -> {
            double root = 1 + random.nextDouble() * span;
            return (int) Math.min(users - 1, root * root * root * root * root);
        };
    }

    private boolean hasRoom(int user) {
        return next[user] < starts[user + 1];
    }
}
