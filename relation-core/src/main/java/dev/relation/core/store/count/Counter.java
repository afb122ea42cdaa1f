package dev.relation.core.store.count;

import dev.relation.core.reconcile.Audit;
import java.util.List;
import java.util.Set;

/** The counter service. */
public interface Counter {
    /** A row of {@code follower} is being written, which changes the user's count by {@code delta}. */
    record Transition(long user, int delta) {}

    /**
     * Counts inside the caller's transaction, which holds the lock on the shard's totals.
     *
     * @param actors users of the shard whose following count may have changed
     * @return for each transition, the next number of its user's follower sequence
     */
    List<Long> record(List<Transition> transitions, Set<Long> actors);

    /** The counts of some users, in the order asked. */
    List<Counts> counts(List<Long> users);

    Stats totals(int shard);

    /** Compare these shards' counts with the lengths of their lists, and then their totals with their counts. */
    List<Audit<?>> audits(List<Integer> shards);
}
