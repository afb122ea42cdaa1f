package dev.relation.core.guard;

import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Lets concurrent callers share one call to a store. Whatever arrives during a call goes into the next, so an idle
 * batcher adds no wait, and each item is served by a call that began after it was submitted.
 */
public final class Batcher<I, O> implements AutoCloseable {
    private static final int MAX_BATCH = 1000;
    private static final int MAX_WAITING = 20_000;

    private record Waiting<I, O>(I item, CompletableFuture<O> result) {}

    private final String name;
    private final Function<List<I>, List<O>> call;
    private final BlockingQueue<Waiting<I, O>> queue = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Chore worker;

    /** The call gives a result for each item, in order. */
    public Batcher(String name, Function<List<I>, List<O>> call) {
        this.name = name;
        this.call = call;
        worker = new Chore(name, Duration.ZERO, this::serve);
    }

    /** Cancelling the result withdraws the item, unless its call has begun. */
    public CompletableFuture<O> submit(I item) {
        var result = new CompletableFuture<O>();
        if (!queue.offer(new Waiting<>(item, result))) {
            result.completeExceptionally(RefusedException.unavailable(name + " is overloaded"));
        }
        return result;
    }

    private void serve() {
        List<Waiting<I, O>> batch = new ArrayList<>();
        try {
            batch.add(queue.take());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        queue.drainTo(batch, MAX_BATCH - 1);
        batch.removeIf(waiting -> waiting.result().isDone());
        if (batch.isEmpty()) {
            return;
        }
        try {
            List<O> results = call.apply(batch.stream().map(Waiting::item).toList());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).result().complete(results.get(i));
            }
        } catch (RuntimeException | Error e) {
            batch.forEach(waiting -> waiting.result().completeExceptionally(e));
        }
    }

    @Override
    public void close() {
        worker.close();
    }
}
