package dev.relation.match.graph;

import dev.relation.match.pattern.Tie;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lists made from records, shared by all threads and bounded by bytes. The oldest goes first. A hit is one read of an
 * array, since the search asks for a list every few nanoseconds and could not afford a hash map.
 */
public final class ListCache {
    /** An array's header, and its place in the queue. */
    private static final int OVERHEAD = 40;

    private record Kept(Shelf shelf, int user) {}

    private final Records records;
    private final Map<Tie, Shelf> shelves = new HashMap<>();

    private final Deque<Kept> oldestFirst = new ArrayDeque<>();
    private @Nullable Shelf ids;
    private long room;

    public ListCache(Records records, long bytes) {
        this.records = records;
        room = bytes;
    }

    /** With no size given, it takes half of the heap. */
    public static ListCache ofMegabytes(Records records, @Nullable Double size) {
        return new ListCache(records, size == null ? Runtime.getRuntime().maxMemory() / 2 : (long) (size * 1e6));
    }

    public int users() {
        return records.users();
    }

    /** For each user, the ranks of those to whom they have this link, ascending. */
    public synchronized Shelf neighbours(Tie link) {
        return shelves.computeIfAbsent(link, _ -> shelf(records.bytes(), (user, record) -> select(link, user, record)));
    }

    /** For each user, the head of their record. */
    public synchronized Shelf ids() {
        if (ids == null) {
            long bytes = (long) Integer.BYTES * Records.HEAD * records.users();
            ids = shelf(bytes, (_, record) -> Arrays.copyOf(record, Records.HEAD));
        }
        return ids;
    }

    /** Where there is ample room for a whole shelf, it is set aside, so that threads need not queue to fill it. */
    private Shelf shelf(long mostBytes, BiFunction<Integer, int[], int[]> fromRecord) {
        long whole = mostBytes + (long) OVERHEAD * records.users();
        boolean isReserved = whole < room / 2;
        room -= isReserved ? whole : 0;
        return new Shelf(fromRecord, isReserved);
    }

    private static int[] select(Tie link, int user, int[] record) {
        int lowest = link.isAbove() ? user : 0;
        int highest = link.isBelow() ? user : Records.MAX_USERS;
        int[] list = new int[record.length - Records.HEAD];
        int size = 0;
        for (int i = Records.HEAD; i < record.length; i++) {
            int neighbour = Records.neighbour(record[i]);
            if (neighbour >= lowest && neighbour <= highest && link.allows(Records.state(record[i]))) {
                list[size++] = neighbour;
            }
        }
        return size == list.length ? list : Arrays.copyOf(list, size);
    }

    private synchronized void keep(Shelf shelf, int user, int[] list) {
        if (shelf.lists.compareAndSet(user, null, list)) {
            oldestFirst.add(new Kept(shelf, user));
            room -= bytes(list);
        }
        while (room < 0) {
            Kept oldest = oldestFirst.remove();
            room += bytes(Objects.requireNonNull(oldest.shelf.lists.getAndSet(oldest.user, null)));
        }
    }

    private static long bytes(int[] list) {
        return OVERHEAD + (long) Integer.BYTES * list.length;
    }

    /** One kind of list. Nobody may change a list that it gives. */
    public final class Shelf {
        private final AtomicReferenceArray<int @Nullable []> lists = new AtomicReferenceArray<>(records.users());
        private final BiFunction<Integer, int[], int[]> fromRecord;
        private final boolean isReserved;

        private Shelf(BiFunction<Integer, int[], int[]> fromRecord, boolean isReserved) {
            this.fromRecord = fromRecord;
            this.isReserved = isReserved;
        }

        public int @Nullable [] peek(int user) {
            return lists.get(user);
        }

        public int[] fetch(int user) {
            int[] list = fromRecord.apply(user, records.of(user));
            if (isReserved) {
                lists.setRelease(user, list);
            } else {
                keep(this, user, list);
            }
            return list;
        }
    }
}
