package dev.relation.core.paging;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;

/** An unchangeable list of entries, packed in one primitive array. Searching it takes them to be newest first. */
public final class Entries extends AbstractList<Entry> implements RandomAccess {
    private static final Entries NONE = new Entries(new long[0]);

    private final long[] packed;

    private Entries(long[] packed) {
        this.packed = packed;
    }

    public static Entries of(List<Entry> entries) {
        if (entries.isEmpty()) {
            return NONE;
        }
        long[] packed = new long[2 * entries.size()];
        int at = 0;
        for (Entry entry : entries) {
            packed[at++] = entry.userId();
            packed[at++] = entry.since();
        }
        return new Entries(packed);
    }

    @Override
    public Entry get(int index) {
        return new Entry(packed[2 * index], packed[2 * index + 1]);
    }

    @Override
    public int size() {
        return packed.length / 2;
    }

    /** The index of the first entry that comes after the place, or else the size. */
    public int indexAfter(Entry place) {
        int found = Collections.binarySearch(this, place, Entry.NEWEST_FIRST);
        return found < 0 ? -found - 1 : found + 1;
    }

    public Entries range(int from, int to) {
        return to - from == size() ? this : new Entries(Arrays.copyOfRange(packed, 2 * from, 2 * to));
    }

    /** The entry must not be in the list. */
    public Entries with(Entry entry) {
        int at = 2 * indexAfter(entry);
        long[] next = Arrays.copyOf(packed, packed.length + 2);
        System.arraycopy(packed, at, next, at + 2, packed.length - at);
        next[at] = entry.userId();
        next[at + 1] = entry.since();
        return new Entries(next);
    }

    public Entries without(Entry entry) {
        int at = 2 * Collections.binarySearch(this, entry, Entry.NEWEST_FIRST);
        if (at < 0) {
            return this;
        }
        long[] next = Arrays.copyOf(packed, packed.length - 2);
        System.arraycopy(packed, at + 2, next, at, next.length - at);
        return new Entries(next);
    }
}
