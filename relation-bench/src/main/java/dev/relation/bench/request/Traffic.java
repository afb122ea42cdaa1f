package dev.relation.bench.request;

import dev.relation.bench.graph.Direction;
import dev.relation.bench.request.Request.Signed;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;

/** Draws requests. It is for one thread at a time. */
public final class Traffic {
    private static final double ZIPF_EXPONENT = 0.99;
    private static final int IDS_IN_A_CHECK = 20;
    private static final int SESSIONS = 10_000;

    private final Truth truth;
    private final int users;
    private final SplittableRandom random;
    private final DiscreteSampler zipf;

    public Traffic(Truth truth, long seed) {
        this.truth = truth;
        this.users = truth.graph().users();
        this.random = new SplittableRandom(seed);
        this.zipf = RejectionInversionZipfSampler.of(random::nextLong, users, ZIPF_EXPONENT);
    }

    /** A user drawn by Zipf. The most followed is the most asked about. */
    public int popular() {
        return zipf.sample() - 1;
    }

    public int anyone() {
        return random.nextInt(users);
    }

    /** The read mix, with 1% writes alongside. */
    public Request mix() {
        return random.nextInt(100) == 0 ? follow() : read(popular(), this::popular);
    }

    /** The reads of the mix, with every user as likely as any other. */
    public Request uniformRead() {
        return read(anyone(), this::anyone);
    }

    /** The mix from many signed-in users. They call equally often, since by Zipf the first would meet their quotas. */
    public Supplier<Signed> endUsers(IntFunction<String> tokenOf) {
        int[] signedIn = IntStream.generate(this::popular)
                .distinct()
                .limit(Math.min(SESSIONS, users / 2))
                .toArray();
        List<String> tokens = IntStream.of(signedIn).mapToObj(tokenOf).toList();
        return () -> {
            int session = random.nextInt(signedIn.length);
            int user = signedIn[session];
            boolean writes = random.nextInt(100) == 0;
            int other = writes ? popular() : user;
            Request request = writes && truth.add(user, other)
                    ? new Follow(truth.graph(), user, other)
                    : read(user, this::popular);
            return request.signed(tokens.get(session));
        };
    }

    /** Anyone follows a popular user. Followers drawn by Zipf would soon be at the follow limit. */
    public Follow follow() {
        return follow(this::anyone, this::popular);
    }

    /** More follows of the kind that the graph has. */
    public Supplier<Follow> growth() {
        IntSupplier followers = truth.graph().likelyFollowers(random);
        IntSupplier followees = truth.graph().likelyFollowees(random);
        return () -> follow(followers, followees);
    }

    /** Everyone in turn follows the same account, and once all do, the next. */
    public Supplier<Request> followsOfOne() {
        return new Supplier<>() {
            private int user = users;
            private int account;

            @Override
            public Request get() {
                do {
                    if (++user >= users) {
                        user = 0;
                        account++;
                    }
                } while (!truth.add(user, account));
                return new Follow(truth.graph(), user, account);
            }
        };
    }

    /** Asks about distinct users other than the one who asks. */
    public Check check(int user, IntSupplier draw) {
        var others = new ArrayList<Integer>(IDS_IN_A_CHECK);
        while (others.size() < IDS_IN_A_CHECK) {
            Integer other = other(user, draw);
            if (!others.contains(other)) {
                others.add(other);
            }
        }
        return new Check(truth, user, others);
    }

    public static int other(int user, IntSupplier draw) {
        int other;
        do {
            other = draw.getAsInt();
        } while (other == user);
        return other;
    }

    private Follow follow(IntSupplier followers, IntSupplier followees) {
        while (true) {
            int user = followers.getAsInt();
            int other = followees.getAsInt();
            if (truth.add(user, other)) {
                return new Follow(truth.graph(), user, other);
            }
        }
    }

    private Request read(int viewer, IntSupplier draw) {
        int percent = random.nextInt(100);
        if (percent < 45) {
            return new Page(truth, draw.getAsInt(), random.nextBoolean() ? Direction.FOLLOWING : Direction.FOLLOWERS);
        }
        if (percent < 80) {
            return check(viewer, draw);
        }
        return percent < 98
                ? new Count(truth, draw.getAsInt())
                : new KnownFollowers(truth, viewer, other(viewer, draw));
    }
}
