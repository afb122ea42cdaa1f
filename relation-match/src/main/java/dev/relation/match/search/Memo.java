package dev.relation.match.search;

import dev.relation.match.graph.Records;
import dev.relation.match.plan.Count;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Keeps a count for each user in the key's slot. Within a scope, users may share a cell, and it keeps the busier. */
final class Memo extends Counter {
    private static final int SCOPED_CELLS = 1 << 16;
    private static final long OVERFLOW = -1;

    private final Frame frame;
    private final int scope;
    private final int key;
    private final int mask;
    private final Counter inner;

    /** A tag, which is the era plus the user, and then the count. */
    private final long[] cells;

    private final Map<Integer, BigInteger> overflowed = new HashMap<>();
    private long era = Records.MAX_USERS;
    private long scopeTurn;

    Memo(Frame frame, Count.Memo plan, Counter inner) {
        this.frame = frame;
        this.inner = inner;
        scope = plan.scope();
        key = plan.key();
        mask = scope < 0 ? -1 : SCOPED_CELLS - 1;
        cells = new long[2 * (scope < 0 ? frame.cache.users() : Math.min(frame.cache.users(), SCOPED_CELLS))];
    }

    @Override
    long count() {
        if (scope >= 0 && scopeTurn != frame.turns[scope]) {
            forget();
        }
        int user = frame.users[key];
        int cell = 2 * (user & mask);
        long count = cells[cell] == era + user ? cells[cell + 1] : keep(cell, era + user);
        if (count == OVERFLOW) {
            throw new ArithmeticException();
        }
        return count;
    }

    @Override
    BigInteger big(int part, int parts) {
        return part == 0 ? overflowed.computeIfAbsent(frame.users[key], _ -> inner.exact(0, 1)) : BigInteger.ZERO;
    }

    private long keep(int cell, long tag) {
        long count;
        try {
            count = inner.count();
        } catch (ArithmeticException overflow) {
            count = OVERFLOW;
        }
        if (tag > cells[cell]) {
            cells[cell] = tag;
            cells[cell + 1] = count;
        }
        return count;
    }

    private void forget() {
        scopeTurn = frame.turns[scope];
        overflowed.clear();
        era += Records.MAX_USERS;
        if (era < 0) {
            Arrays.fill(cells, 0);
            era = Records.MAX_USERS;
        }
    }
}
