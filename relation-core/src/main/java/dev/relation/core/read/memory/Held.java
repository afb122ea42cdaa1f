package dev.relation.core.read.memory;

import dev.relation.core.edge.Link;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.paging.Entries;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.Sides;
import dev.relation.core.store.Snapshots;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What is in memory of one half: its count, the start of its list of follows, and perhaps all of its links. It never
 * changes, so readers need no lock.
 *
 * @param loadedAt when the fill began
 * @param isWhole whether {@code newest} is the whole list
 */
record Held(
        long epoch,
        long loadedAt,
        long sequence,
        long count,
        Entries newest,
        boolean isWhole,
        @Nullable Links links) {
    /** The longest list that is held whole. Each change copies it, and G1 takes a larger array for humongous. */
    static final int MAX_LIST = 32_000;

    private static final int OVERHEAD_BYTES = 300;

    static Held of(long epoch, long loadedAt, Sides.Snapshot snapshot) {
        Map<Long, Link> links = snapshot.links();
        return new Held(
                epoch,
                loadedAt,
                snapshot.sequence(),
                snapshot.count(),
                Entries.of(snapshot.follows()),
                links != null,
                links == null ? null : Links.of(links));
    }

    static Held of(long epoch, long loadedAt, Snapshots.Prefix prefix, @Nullable Links links) {
        Snapshots.Head head = prefix.head();
        return new Held(
                epoch, loadedAt, head.sequence(), head.count(), Entries.of(prefix.entries()), prefix.isWhole(), links);
    }

    /** Nothing, if the page reaches past what is held. */
    Optional<Page> page(PageRequest request) {
        int from = newest.indexAfter(request.after());
        boolean more = newest.size() - from > request.limit();
        return more || isWhole
                ? Optional.of(new Page(
                        newest.range(from, more ? from + request.limit() : newest.size()), more, OptionalLong.empty()))
                : Optional.empty();
    }

    /** The next change applies, and an older one is in already. After a gap there is nothing to hold. */
    @Nullable
    Held after(EdgeChange change) {
        if (change.sequence() != sequence + 1) {
            return change.sequence() <= sequence ? this : null;
        }
        Link link = change.after().link();
        Entries list = change.before().following()
                ? newest.without(new Entry(change.other(), change.before().since()))
                : newest;
        var entry = new Entry(change.other(), link.since());
        // Below the tail of a prefix there may be entries that it lacks.
        if (link.following() && (isWhole || list.indexAfter(entry) < list.size())) {
            list = list.with(entry);
        }
        boolean fits = isWhole && list.size() <= MAX_LIST;
        return new Held(
                epoch,
                loadedAt,
                sequence + 1,
                count + change.countDelta(),
                fits ? list : list.range(0, Math.min(list.size(), Snapshots.Prefix.SHORT)),
                fits,
                links == null ? null : links.with(change.other(), link));
    }

    int bytes() {
        return OVERHEAD_BYTES + 16 * newest.size() + (links == null ? 0 : Links.BYTES_EACH * links.size());
    }
}
