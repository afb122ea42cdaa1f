package dev.relation.core.store.load;

import dev.relation.core.consistency.Mark;
import java.util.Optional;

/** Tables beside the real ones, which nothing reads until they take their place. A load is named by a number. */
public interface SpareTables {
    /** Why a load cannot be done now, if so. */
    Optional<String> obstacle();

    /** Drops the tables of the loads that began before this time, which makes any call for those fail. */
    void dropBefore(long time);

    /** Makes empty tables for the load that begins at this time, or says which grant is missing for that. */
    Optional<String> create(long load);

    /** Different parts may be added at the same time. */
    void add(long load, Rows rows);

    /** Builds the indexes and totals, and refuses if the parts do not add up to the same number of follows. */
    void complete(long load);

    /**
     * Puts one shard's tables in place, unless something has been written there. Refuses after the deadline.
     *
     * @return the point in its binlog at which it held the load and nothing else
     */
    Optional<Mark> swap(long load, int shard, long deadline);
}
