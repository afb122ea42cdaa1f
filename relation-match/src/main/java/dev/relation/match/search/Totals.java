package dev.relation.match.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The sum of each term of a plan over the tasks that one worker ran. */
public final class Totals implements Tasks.Action {
    private final Frame frame;
    private final Counter[] terms;
    private final long[] sums;
    private final BigInteger[] overflow;

    Totals(Frame frame, List<Counter> terms) {
        this.frame = frame;
        this.terms = terms.toArray(Counter[]::new);
        sums = new long[terms.size()];
        overflow = new BigInteger[terms.size()];
        Arrays.fill(overflow, BigInteger.ZERO);
    }

    @Override
    public boolean run(int user, int part, int parts) {
        frame.place(0, user);
        for (int i = 0; i < terms.length; i++) {
            try {
                sums[i] = Math.addExact(sums[i], parts == 1 ? terms[i].count() : terms[i].count(part, parts));
            } catch (ArithmeticException e) {
                overflow[i] = overflow[i].add(terms[i].exact(part, parts));
            }
        }
        return true;
    }

    /** Gives the sums, and begins again from zero. */
    public List<BigInteger> take() {
        var taken = new ArrayList<BigInteger>();
        for (int i = 0; i < terms.length; i++) {
            taken.add(overflow[i].add(BigInteger.valueOf(sums[i])));
            overflow[i] = BigInteger.ZERO;
            sums[i] = 0;
        }
        return taken;
    }
}
