package dev.relation.match.plan;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;

/** Terms that are each summed over the start users, and how each answer follows from those sums. */
public record CountPlan(List<Term> terms, List<Answer> answers) implements Serializable {
    /** The edges are for people to read. */
    public record Term(String edges, Count count) implements Serializable {}

    /** There is a factor for each term. */
    public record Answer(String edges, List<Long> factors, int divisor) implements Serializable {
        public BigInteger of(List<BigInteger> sums) {
            BigInteger total = BigInteger.ZERO;
            for (int i = 0; i < sums.size(); i++) {
                total = total.add(sums.get(i).multiply(BigInteger.valueOf(factors.get(i))));
            }
            return total.divide(BigInteger.valueOf(divisor));
        }
    }
}
