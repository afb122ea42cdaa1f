package dev.relation.core.write.receipt;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** Messages of one log that were read together. All before them have been dealt with, for good. */
public final class Delivery {
    private final long log;
    private final long first;
    private final long last;

    /** The offset of each message that is later than all before it, by its time. */
    private final NavigableMap<Long, Long> rises = new TreeMap<>();

    /** {@code times} says when each message was added to the log, by offset. There is at least one. */
    public Delivery(long log, Map<Long, Long> times) {
        SortedMap<Long, Long> inOrder = ImmutableSortedMap.copyOf(times);
        this.log = log;
        first = inOrder.firstKey();
        last = inOrder.lastKey();
        inOrder.forEach((offset, time) -> {
            if (rises.ceilingKey(time) == null) {
                rises.put(time, offset);
            }
        });
    }

    /** The number that names the log. */
    public long log() {
        return log;
    }

    long first() {
        return first;
    }

    long last() {
        return last;
    }

    long latestTime() {
        return rises.lastKey();
    }

    /** The offset of the first message that is later than this time, or else one that no message has. */
    long firstAfter(long time) {
        Map.Entry<Long, Long> rise = rises.higherEntry(time);
        return rise == null ? Long.MAX_VALUE : rise.getValue();
    }
}
