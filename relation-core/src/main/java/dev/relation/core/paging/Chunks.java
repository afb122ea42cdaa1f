package dev.relation.core.paging;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks over more than fits in memory. */
public final class Chunks {
    public static final int SIZE = 1000;

    private Chunks() {}

    /** Reads a chunk after the last element so far, or the first chunk for null, until one comes back empty. */
    public static <T> Stream<List<T>> walk(Function<@Nullable T, List<T>> after) {
        return Stream.iterate(after.apply(null), chunk -> !chunk.isEmpty(), chunk -> after.apply(chunk.getLast()));
    }
}
