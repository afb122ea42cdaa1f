package dev.relation.core.read.memory;

import com.google.common.primitives.Longs;
import dev.relation.core.edge.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * All the links of one half, by the other user, without their times. It never changes. They lie in sorted runs, so that
 * a change to a celebrity's copies one run and not all.
 */
final class Links {
    static final int BYTES_EACH = Long.BYTES + 1;

    private static final int RUN = 1024;
    private static final Links NONE = new Links(new Run[0], 0);

    /** Never empty. */
    @SuppressWarnings("ArrayRecordComponent") // Runs are never compared.
    private record Run(long[] others, byte[] flags) {
        int size() {
            return others.length;
        }

        Run range(int from, int to) {
            return new Run(Arrays.copyOfRange(others, from, to), Arrays.copyOfRange(flags, from, to));
        }

        /** What takes this run's place: nothing once it is empty, and two halves once it is long. */
        List<Run> with(long other, byte link) {
            int found = Arrays.binarySearch(others, other);
            int before = found < 0 ? -found - 1 : found;
            int rest = found < 0 ? before : found + 1;
            int added = link == 0 ? 0 : 1;
            int size = before + added + size() - rest;
            Run next = range(0, size);
            System.arraycopy(others, rest, next.others, before + added, size() - rest);
            System.arraycopy(flags, rest, next.flags, before + added, size() - rest);
            if (added == 1) {
                next.others[before] = other;
                next.flags[before] = link;
            }
            return size == 0
                    ? List.of()
                    : size < 2 * RUN ? List.of(next) : List.of(next.range(0, RUN), next.range(RUN, size));
        }
    }

    private final Run[] runs;
    private final int size;

    private Links(Run[] runs, int size) {
        this.runs = runs;
        this.size = size;
    }

    static Links of(Map<Long, Link> byOther) {
        return NONE.and(byOther);
    }

    /** These, and links with users whose ids are higher than any here. */
    Links and(Map<Long, Link> byOther) {
        if (byOther.isEmpty()) {
            return this;
        }
        var all = new Run(Longs.toArray(byOther.keySet()), new byte[byOther.size()]);
        Arrays.sort(all.others);
        byOther.forEach((other, link) -> all.flags[Arrays.binarySearch(all.others, other)] = link.flags());
        Run[] next = Arrays.copyOf(runs, runs.length + Math.ceilDiv(all.size(), RUN));
        for (int from = 0; from < all.size(); from += RUN) {
            next[runs.length + from / RUN] = all.range(from, Math.min(all.size(), from + RUN));
        }
        return new Links(next, size + all.size());
    }

    int size() {
        return size;
    }

    /** The highest id, or -1. */
    long last() {
        return size == 0 ? -1 : runs[runs.length - 1].others[runs[runs.length - 1].size() - 1];
    }

    Link get(long other) {
        if (size == 0) {
            return Link.NONE;
        }
        Run run = runs[runOf(other)];
        int at = Arrays.binarySearch(run.others, other);
        return at < 0 ? Link.NONE : Link.ofFlags(run.flags[at]);
    }

    Links with(long other, Link link) {
        if (size == 0) {
            return link.equals(Link.NONE) ? this : of(Map.of(other, link));
        }
        int at = runOf(other);
        List<Run> changed = runs[at].with(other, link.flags());
        List<Run> next = new ArrayList<>(Arrays.asList(runs));
        next.remove(at);
        next.addAll(at, changed);
        return new Links(
                next.toArray(Run[]::new),
                size - runs[at].size() + changed.stream().mapToInt(Run::size).sum());
    }

    /** The last run that starts at or before the id, or else the first. */
    private int runOf(long other) {
        int low = 0;
        for (int high = runs.length - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (runs[middle].others[0] <= other) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
