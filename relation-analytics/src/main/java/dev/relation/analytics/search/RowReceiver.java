package dev.relation.analytics.search;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Passes each row on once. Spark may run a task again, or twice at a time, but every attempt finds the same rows in the
 * same order, so it is enough to know how far each task has come.
 */
final class RowReceiver {
    private final Predicate<String> rows;
    private final Map<Integer, Long> taken = new HashMap<>();

    RowReceiver(Predicate<String> rows) {
        this.rows = rows;
    }

    /** Gives false if no more are wanted. */
    synchronized boolean take(Batch batch) {
        long seen = taken.getOrDefault(batch.task(), 0L) - batch.start();
        String fresh = batch.lines().substring(Math.clamp(seen, 0, batch.lines().length()));
        taken.merge(batch.task(), (long) fresh.length(), Long::sum);
        return rows.test(fresh);
    }
}
