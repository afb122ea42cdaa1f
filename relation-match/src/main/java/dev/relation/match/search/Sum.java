package dev.relation.match.search;

import dev.relation.match.plan.Count;
import java.math.BigInteger;

/** A loop. */
final class Sum extends Counter {
    private final Frame frame;
    private final int slot;
    private final UserSet set;
    private final int unlike;
    private final int times;
    private final Counter body;

    Sum(Count.Sum plan, UserSet set, Counter body) {
        this.set = set;
        this.body = body;
        frame = set.frame;
        slot = plan.slot();
        unlike = plan.choice().unlike();
        times = plan.times();
    }

    @Override
    long count() {
        if (unlike != 0) {
            return count(0, 1);
        }
        set.load();
        return Math.multiplyExact(body.sum(frame, slot, set.users, set.from, set.to), times);
    }

    @Override
    long count(int part, int parts) {
        set.load();
        long sum = 0;
        for (int i = set.from + part; i < set.to; i += parts) {
            if (!frame.holds(unlike, set.users[i])) {
                frame.place(slot, set.users[i]);
                sum = Math.addExact(sum, body.count());
            }
        }
        return Math.multiplyExact(sum, times);
    }

    @Override
    BigInteger big(int part, int parts) {
        BigInteger sum = BigInteger.ZERO;
        for (int i = set.from + part; i < set.to; i += parts) {
            if (!frame.holds(unlike, set.users[i])) {
                frame.place(slot, set.users[i]);
                sum = sum.add(body.exact(0, 1));
            }
        }
        return sum.multiply(BigInteger.valueOf(times));
    }
}
