package dev.relation.match;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** What some shares of a job came to, and how often their lists were asked of the cache and were not there. */
public record Outcome(List<BigInteger> sums, Leaders leaders, long lookups, long misses) implements Serializable {
    public Outcome plus(Outcome other) {
        return new Outcome(
                IntStream.range(0, sums.size())
                        .mapToObj(i -> sums.get(i).add(other.sums.get(i)))
                        .toList(),
                leaders.plus(other.leaders),
                lookups + other.lookups,
                misses + other.misses);
    }

    public double hitRate() {
        return 1 - (double) misses / Math.max(lookups, 1);
    }
}
