package dev.relation.core.guard;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A batcher for each shard, begun when the shard is first used. */
public final class Batchers<I, O> implements AutoCloseable {
    private final Map<Integer, Batcher<I, O>> byShard = new ConcurrentHashMap<>();
    private final Function<Integer, Batcher<I, O>> begin;

    public Batchers(Function<Integer, Batcher<I, O>> begin) {
        this.begin = begin;
    }

    public CompletableFuture<O> submit(int shard, I item) {
        return byShard.computeIfAbsent(shard, begin).submit(item);
    }

    @Override
    public void close() {
        byShard.values().forEach(Batcher::close);
    }
}
