package dev.relation.core.reconcile;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How to compare one copy with the truth, a few keys at a time. The reconciler tells lag from damage.
 *
 * @param <K> what is compared as a whole; its text names it in a report
 */
public interface Audit<K> {
    /** The copy's name in a report. */
    String copy();

    /** Every key that may differ, lazily, in chunks small enough to compare at once. A key may come twice. */
    Stream<List<K>> keys();

    /** How many keys the walk of {@link #keys} left out, because it saw that they were equal. */
    default long cleared() {
        return 0;
    }

    /** The keys that concern one user. */
    Stream<List<K>> keysOf(long user);

    /**
     * Reads the copy and then the truth, in that order.
     *
     * @return the keys on which they differ, each with a number that changes whenever the truth of that key does
     */
    Map<K, Long> differing(List<K> keys);

    /** Makes the copy right, at the latest once the lanes have caught up. Safe while writes go on. */
    void repair(List<K> keys);
}
