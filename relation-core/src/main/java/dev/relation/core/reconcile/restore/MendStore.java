package dev.relation.core.reconcile.restore;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/** What mending needs to know of the shards, apart from their edges. */
public interface MendStore {
    /** The runs of the shard's server that may have begun with a restore, and that no mending has followed yet. */
    List<String> unmendedRuns(int shard);

    void markMended(int shard, String run);

    /** The next users whom this shard marks as erased, by ascending id. */
    List<Long> erasedAfter(int shard, long user, int limit);

    /** Those of the users whom this shard marks as erased. */
    Set<Long> erasedAmong(int shard, Collection<Long> users);
}
