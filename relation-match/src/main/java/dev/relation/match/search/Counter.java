package dev.relation.match.search;

import java.math.BigInteger;

/**
 * One thread's way to work out a {@link dev.relation.match.plan.Count}. It counts in longs and throws an {@link
 * ArithmeticException} on overflow, after which only the counts that overflow are done again in big integers.
 */
abstract class Counter {
    abstract long count();

    /** The parts add up to the count. Only a loop can be split. */
    long count(int part, int parts) {
        return part == 0 ? count() : 0;
    }

    /** The sum of the count over the users of a range, each in turn in the slot. */
    long sum(Frame frame, int slot, int[] users, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            frame.place(slot, users[i]);
            sum = Math.addExact(sum, count());
        }
        return sum;
    }

    final BigInteger exact(int part, int parts) {
        try {
            return BigInteger.valueOf(count(part, parts));
        } catch (ArithmeticException overflow) {
            return big(part, parts);
        }
    }

    /** Called only after an overflow. */
    BigInteger big(int part, int parts) {
        throw new IllegalStateException("a number of users cannot overflow");
    }
}
