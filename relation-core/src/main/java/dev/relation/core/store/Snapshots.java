package dev.relation.core.store;

import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.PageRequest;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Reads of MySQL that fill a cache. Each comes from one snapshot, with the {@link EdgeChange#sequence()} of the last
 * change that the snapshot holds for that side of the user, which is 0 before the first.
 */
public interface Snapshots {
    /** The length of a list of follows. */
    record Head(long sequence, long count) {}

    /** The start of a list of follows. */
    record Prefix(Head head, List<Entry> entries) {
        /** What a first page loads. Few readers go deeper, and Redis packs a ZSET of up to 128 members tightly. */
        public static final int SHORT = 120;

        public static boolean shortServes(PageRequest request) {
            return request.after().equals(Entry.TOP) && request.fetchSize() <= SHORT;
        }

        public boolean isWhole() {
            return entries.size() == head.count();
        }
    }

    /** The links with some other users; those that are {@link Link#NONE} may be left out. */
    record Links(Head head, Map<Long, Link> byOther) {}

    /** A head for each of the users. */
    Map<Long, Head> heads(Collection<Long> users, Side side);

    Prefix newest(long user, Side side, int limit);

    Links links(long user, Side side, Collection<Long> others);
}
