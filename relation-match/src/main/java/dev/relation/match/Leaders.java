package dev.relation.match;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The few users with the highest counts. Of equals, the lower id leads. */
public record Leaders(int size, NavigableSet<Leader> best) implements Serializable {
    public record Leader(long id, BigInteger count) implements Serializable, Comparable<Leader> {
        @Override
        public int compareTo(Leader other) {
            return count.equals(other.count) ? Long.compare(id, other.id) : other.count.compareTo(count);
        }
    }

    static Leaders of(int size) {
        return new Leaders(size, new TreeSet<>());
    }

    void add(Leader leader) {
        if (best.add(leader) && best.size() > size) {
            best.removeLast();
        }
    }

    Leaders plus(Leaders other) {
        var both = new Leaders(size, new TreeSet<>(best));
        other.best.forEach(both::add);
        return both;
    }
}
