package dev.relation.core.paging;

import dev.relation.core.refusal.RefusedException;

/** One of {@code count} disjoint parts of a list, so that several workers can share it. */
public record Partition(int index, int count) {
    public static final int MAX_COUNT = 64;
    public static final Partition WHOLE = new Partition(0, 1);

    public Partition {
        if (count < 1 || count > MAX_COUNT) {
            throw RefusedException.invalid("partitions", "must be from 1 to " + MAX_COUNT);
        }
        if (index < 0 || index >= count) {
            throw RefusedException.invalid("partition", "must be from 0 to " + (count - 1));
        }
    }
}
