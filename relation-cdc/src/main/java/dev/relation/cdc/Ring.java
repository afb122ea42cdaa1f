package dev.relation.cdc;

import static java.util.Objects.requireNonNull;

import dev.relation.cdc.binlog.Transaction;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The latest transactions of one engine, numbered from 0. The fastest reader sets the pace: the engine waits when it
 * is half a ring ahead of that one, and a reader that is a whole ring behind falls off.
 */
final class Ring {
    /** In changes, each of about 250 bytes. */
    static final int CAPACITY = 100_000;

    /** What a transaction weighs apart from its changes. */
    private static final int OVERHEAD = 4;

    private final @Nullable Transaction[] slots = new Transaction[CAPACITY / OVERHEAD];
    private long first;
    private long firstUnread;
    private long next;
    private int weight;
    private int unreadWeight;

    /** The ring holds all that matters between these two GTID sets. */
    private String base;

    private String end;
    private long heartbeat;
    private boolean closed;

    Ring(Mark start) {
        base = start.gtids().toString();
        end = base;
        heartbeat = start.heartbeat();
    }

    synchronized void add(Transaction transaction) {
        try {
            while (unreadWeight > CAPACITY / 2 && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            close();
        }
        if (closed) {
            return;
        }
        end = transaction.gtids();
        if (transaction.isEmpty()) {
            return;
        }
        heartbeat = Math.max(heartbeat, transaction.heartbeat());
        weight += weigh(transaction);
        unreadWeight += weigh(transaction);
        // A transaction weighs less than half the ring, so this never reaches one that is unread.
        while (weight > CAPACITY) {
            Transaction oldest = at(first);
            slots[slot(first++)] = null;
            weight -= weigh(oldest);
            base = oldest.gtids();
        }
        slots[slot(next++)] = transaction;
        notifyAll();
    }

    /** The number from which a copy that holds {@code applied} reads on, unless it lacks something older. */
    synchronized Optional<Long> find(GtidSet applied) {
        if (closed || !applied.containsAll(GtidSet.parse(base))) {
            return Optional.empty();
        }
        long low = first;
        long high = next;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (applied.containsAll(GtidSet.parse(at(middle).gtids()))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Optional.of(low);
    }

    /** Whether the engine has read all of these. */
    synchronized boolean hasReached(GtidSet gtids) {
        return GtidSet.parse(end).containsAll(gtids);
    }

    synchronized long heartbeat() {
        return heartbeat;
    }

    /**
     * The transactions from number {@code from}: as many as fit in {@code limit} changes, at least one, or none if none
     * came in time. There is no answer for a reader that has fallen off, or once the ring is closed.
     */
    synchronized Optional<List<Transaction>> read(long from, int limit, Duration patience) throws InterruptedException {
        passTo(from);
        long deadline = System.nanoTime() + patience.toNanos();
        while (from == next && !closed && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        if (closed || from < first) {
            return Optional.empty();
        }
        List<Transaction> found = new ArrayList<>();
        int room = limit;
        for (long number = from; number < next; number++) {
            room -= Math.max(1, at(number).size());
            if (room < 0 && !found.isEmpty()) {
                break;
            }
            found.add(at(number));
        }
        passTo(from + found.size());
        return Optional.of(found);
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void passTo(long number) {
        boolean engineWaits = unreadWeight > CAPACITY / 2;
        while (firstUnread < number) {
            unreadWeight -= weigh(at(firstUnread++));
        }
        if (engineWaits) {
            notifyAll();
        }
    }

    private Transaction at(long number) {
        return requireNonNull(slots[slot(number)]);
    }

    private int slot(long number) {
        return (int) (number % slots.length);
    }

    private static int weigh(Transaction transaction) {
        return OVERHEAD + transaction.size();
    }
}
