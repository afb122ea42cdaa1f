package dev.relation.core.paging;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** An unchangeable list of entries, packed in one primitive array. */
public final class Entries extends AbstractList<Entry> implements RandomAccess {
    private final long[] packed;

    public Entries(List<Entry> entries) {
        packed = new long[2 * entries.size()];
        int at = 0;
        for (Entry entry : entries) {
            packed[at++] = entry.userId();
            packed[at++] = entry.since();
        }
    }

    @Override
    public Entry get(int index) {
        return new Entry(packed[2 * index], packed[2 * index + 1]);
    }

    @Override
    public int size() {
        return packed.length / 2;
    }
}
