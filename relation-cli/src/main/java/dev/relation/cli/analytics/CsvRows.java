package dev.relation.cli.analytics;

import dev.relation.cli.shell.Failure;
import dev.relation.match.search.Rows;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Writes rows as they come, up to a limit. */
final class CsvRows implements Rows, AutoCloseable {
    private static final int BUFFER = 1 << 16;
    private static final int FLUSH_MS = 200;

    private final PrintWriter out;
    private final long limit;
    private final StringBuilder buffer = new StringBuilder();
    private final Future<?> flushes;
    private long count;
    private volatile boolean wantsMore = true;

    CsvRows(PrintWriter out, List<String> columns, long limit) {
        this.out = out;
        this.limit = limit;
        buffer.append(String.join(",", columns)).append('\n');
        // Matches may be few and far between.
        flushes = ForkJoinPool.commonPool()
                .scheduleWithFixedDelay(this::flush, FLUSH_MS, FLUSH_MS, TimeUnit.MILLISECONDS);
    }

    @Override
    public synchronized boolean add(CharSequence line) {
        if (wantsMore) {
            buffer.append(line).append('\n');
            if (++count == limit || buffer.length() > BUFFER) {
                flush();
            }
        }
        return wantsMore;
    }

    @Override
    public boolean wantsMore() {
        return wantsMore;
    }

    /** Gives the number of rows, or throws if not all could be written. */
    synchronized long finish() {
        flush();
        if (out.checkError()) {
            throw new Failure("the rows were cut short: their reader has gone, or the disk is full");
        }
        return count;
    }

    @Override
    public void close() {
        flushes.cancel(false);
    }

    private synchronized void flush() {
        out.append(buffer);
        buffer.setLength(0);
        wantsMore = !out.checkError() && count < limit;
    }
}
