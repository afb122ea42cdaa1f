package dev.relation.match.search;

import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Records;
import dev.relation.match.pattern.Shape;
import org.jspecify.annotations.Nullable;

/** The users in the slots of one thread's loops, and that thread's use of the cache. */
final class Frame {
    final int[] users = new int[Shape.MAX_VERTICES];

    /** How often each slot has been filled. What was worked out for a slot holds while this stays the same. */
    final long[] turns = new long[Shape.MAX_VERTICES];

    final ListCache cache;
    long lookups;
    long misses;

    /** A count needs none. */
    private ListCache.@Nullable Shelf ids;

    Frame(ListCache cache) {
        this.cache = cache;
    }

    void place(int slot, int user) {
        users[slot] = user;
        turns[slot]++;
    }

    /** Whether the user is in one of the slots of the mask. */
    boolean holds(int slots, int user) {
        for (int left = slots; left != 0; left &= left - 1) {
            if (users[Integer.numberOfTrailingZeros(left)] == user) {
                return true;
            }
        }
        return false;
    }

    int[] list(ListCache.Shelf shelf, int user) {
        lookups++;
        int[] list = shelf.peek(user);
        if (list != null) {
            return list;
        }
        misses++;
        return shelf.fetch(user);
    }

    long id(int user) {
        if (ids == null) {
            ids = cache.ids();
        }
        return Records.id(list(ids, user));
    }
}
