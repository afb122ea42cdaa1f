package dev.relation.core.store.count;

import java.util.Collection;
import java.util.List;

/** Where the counter service keeps its numbers.  */
public interface CountLedger {
    /**
     * A user's stored numbers beside the lengths of their lists, from one snapshot.
     *
     * @param version the sequence number of the user's account
     */
    record Recount(
            Tally tally, long requested, long version, long followingRows, long requestedRows, long followerRows) {}

    /** A tally for each user, in any order. Joins the caller's transaction, if there is one. */
    List<Tally> tallies(Collection<Long> users);

    /** Stores the tallies and adds to the totals, inside the caller's transaction on the shard that owns those users. */
    void save(List<Tally> tallies, Stats added);

    /** Runs the work in a transaction that holds the lock on the shard's totals, as the mirror does. */
    void whileLocked(int shard, Runnable work);

    Stats totals(int shard);

    /** The stored totals less the sums of the tallies, from one snapshot. Zero while slots move. */
    Stats excess(int shard);

    void addToTotals(int shard, Stats added);

    /** The users that any table of the shard knows, by ascending id. */
    List<Long> users(int shard, long after, int limit);

    /** Joins the caller's transaction, if there is one. */
    List<Recount> recount(Collection<Long> users);

    /** Sets the account's counts to the lengths of its lists, under its lock. */
    void recountAccount(long user);
}
