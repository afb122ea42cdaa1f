package dev.relation.redis;

import java.util.function.Function;
import java.util.function.Supplier;

/** What a read found in Redis. */
sealed interface Lookup<T> {
    record Hit<T>(T answer) implements Lookup<T> {}

    /**
     * Something is missing, and the read has set the markers for its fill.
     *
     * @param wanted names what is missing: misses that want equal things can share a snapshot
     * @param fill takes the snapshot and offers it to Redis
     */
    record Miss<S, T>(Object wanted, Supplier<S> fill, Function<S, T> answer) implements Lookup<T> {}
}
