package dev.relation.core.memory;

import com.google.common.primitives.Longs;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import java.util.Arrays;
import java.util.Map;

/** All the links of one half, by the other user. It never changes, and keeps no times of follows. */
final class Links {
    private static final Link FOLLOW = Link.NONE.withState(FollowState.FOLLOWING, 0);
    private static final Links NONE = new Links(new long[0], new Link[0]);

    private final long[] others;
    private final Link[] links;

    private Links(long[] others, Link[] links) {
        this.others = others;
        this.links = links;
    }

    static Links of(Map<Long, Link> byOther) {
        if (byOther.isEmpty()) {
            return NONE;
        }
        long[] others = Longs.toArray(byOther.keySet());
        Arrays.sort(others);
        Link[] links = new Link[others.length];
        byOther.forEach((other, link) -> links[Arrays.binarySearch(others, other)] = shared(link));
        return new Links(others, links);
    }

    int size() {
        return others.length;
    }

    Link get(long other) {
        int at = Arrays.binarySearch(others, other);
        return at < 0 ? Link.NONE : links[at];
    }

    Links with(long other, Link link) {
        int found = Arrays.binarySearch(others, other);
        int before = found < 0 ? -found - 1 : found;
        int rest = found < 0 ? before : found + 1;
        int added = link.equals(Link.NONE) ? 0 : 1;
        int size = before + added + others.length - rest;
        var next = new Links(Arrays.copyOf(others, size), Arrays.copyOf(links, size));
        System.arraycopy(others, rest, next.others, before + added, others.length - rest);
        System.arraycopy(links, rest, next.links, before + added, others.length - rest);
        if (added == 1) {
            next.others[before] = other;
            next.links[before] = shared(link);
        }
        return next;
    }

    private static Link shared(Link link) {
        return link.following() && !link.blocking() && !link.muting() ? FOLLOW : link;
    }
}
