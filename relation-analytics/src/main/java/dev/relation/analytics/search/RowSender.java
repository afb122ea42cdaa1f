package dev.relation.analytics.search;

import dev.relation.match.search.Rows;
import java.time.Duration;
import java.util.function.Predicate;

/** Gathers one task's rows into batches. With none to send it still asks now and then whether to go on. */
final class RowSender implements Rows {
    private static final int BATCH = 1 << 18;
    private static final long PATIENCE = Duration.ofMillis(200).toNanos();

    private final int task;
    private final Predicate<Batch> driver;
    private final StringBuilder lines = new StringBuilder();
    private long sent;
    private long due = System.nanoTime();
    private boolean wanted = true;

    RowSender(int task, Predicate<Batch> driver) {
        this.task = task;
        this.driver = driver;
    }

    @Override
    public boolean add(CharSequence line) {
        lines.append(line).append('\n');
        return wantsMore();
    }

    @Override
    public boolean wantsMore() {
        if (lines.length() >= BATCH || System.nanoTime() - due >= 0) {
            send();
        }
        return wanted;
    }

    void send() {
        wanted = wanted && driver.test(new Batch(task, sent, lines.toString()));
        sent += lines.length();
        lines.setLength(0);
        due = System.nanoTime() + PATIENCE;
    }
}
