package dev.relation.core.store;

import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.paging.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads of MySQL that fill an instance's memory, each with the sequence number that {@link Snapshots} describes. */
public interface Sides {
    /** Two sizes of reading, so that one statement serves all who ask for either. */
    record Request(Half half, boolean generous) {}

    /** One side of a user at one moment. It has no links if there may be more rows than were asked for. Its blocks and mutes have no times. */
    record Snapshot(long sequence, long count, @Nullable Map<Long, Link> links) {
        public Snapshots.Head head() {
            return new Snapshots.Head(sequence, count);
        }

        /** The list of follows, which is empty if there are no links. */
        public List<Entry> follows() {
            List<Entry> follows = new ArrayList<>();
            if (links != null) {
                links.forEach((other, link) -> {
                    if (link.following()) {
                        follows.add(new Entry(other, link.since()));
                    }
                });
            }
            follows.sort(Entry.NEWEST_FIRST);
            return follows;
        }
    }

    /** A snapshot for each request, in order, with up to {@code few} rows or else {@code many}.  */
    List<Snapshot> read(List<Request> requests, int few, int many);

    /** The present links with some others. Those that are {@link Link#NONE} may be left out. */
    Map<Long, Link> links(Half half, Collection<Long> others);

    /** The links, without times, with the first {@code limit} of those users whose ids are above {@code after}. */
    Map<Long, Link> linksAfter(Half half, long after, int limit);
}
