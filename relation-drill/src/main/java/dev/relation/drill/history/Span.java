package dev.relation.drill.history;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** When something began and ended, in microseconds since 1970 by a clock that never steps. */
public record Span(long start, long end) {
    private static final long ORIGIN = System.currentTimeMillis() * 1000 - System.nanoTime() / 1000;

    public static long now() {
        return ORIGIN + System.nanoTime() / 1000;
    }

    public static Span since(long start) {
        return new Span(start, now());
    }

    public long millis() {
        return (end - start) / 1000;
    }

    public boolean overlaps(Span other) {
        return start <= other.end && other.start <= end;
    }

    /** The time of day in UTC, by which to search the server's log. */
    @Override
    public String toString() {
        return LocalTime.ofInstant(Instant.ofEpochMilli(start / 1000), ZoneOffset.UTC) + " +" + millis() + " ms";
    }
}
