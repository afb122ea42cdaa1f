package dev.relation.core.guard;

import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Lets concurrent callers share one call to a store. Whatever arrives during a call goes into the next. An idle batcher
 * adds no wait and nor does one with a single caller, and each item is served by a call that began after it was submitted.
 */
public final class Batcher<I, O> implements AutoCloseable {
    private static final int MAX_BATCH = 1000;

    private static final int LARGE_BATCH = 100;
    private static final int MAX_WAITING = 20_000;

    /** A call that takes longer than this is waiting for a disk, and not working. */
    private static final long SLOW_NANOS = Duration.ofMillis(15).toNanos();

    private record Waiting<I, O>(I item, long caller, CompletableFuture<O> result) {}

    private final String name;
    private final Function<List<I>, List<O>> call;
    private final BlockingQueue<Waiting<I, O>> queue = new ArrayBlockingQueue<>(MAX_WAITING);
    private final long lingerEach;
    private final long maxLinger;
    private final Semaphore helpers;
    private final Chore worker;

    /** When the latest call began, while the worker is in one. */
    private volatile long busySince;

    private volatile boolean busy;

    /**
     * The call gives a result for each item, in order.
     *
     * @param maxCalls how many may run side by side while calls are slow; with 1, items are served in order
     * @param lingerEach how long to wait for more items after a call that was shared, for each item that it had
     */
    private Batcher(
            String name, int maxCalls, Duration lingerEach, Duration maxLinger, Function<List<I>, List<O>> call) {
        this.lingerEach = lingerEach.toNanos();
        this.maxLinger = maxLinger.toNanos();
        helpers = new Semaphore(maxCalls - 1);
        this.name = name;
        this.call = call;
        worker = new Chore(name, Duration.ZERO, this::awaitAndServe);
    }

    /** One call at a time, so items are served in order. */
    public static <I, O> Batcher<I, O> ofWrites(String name, Function<List<I>, List<O>> call) {
        return new Batcher<>(name, 1, Duration.ofNanos(1_600_000), Duration.ofMillis(16), call);
    }

    public static <I, O> Batcher<I, O> ofReads(String name, Function<List<I>, List<O>> call) {
        return new Batcher<>(name, 4, Duration.ofNanos(800_000), Duration.ofMillis(4), call);
    }

    /** Cancelling the result withdraws the item, unless its call has begun. */
    public CompletableFuture<O> submit(I item) {
        var result = new CompletableFuture<O>();
        if (Trace.CURRENT.isBound()) {
            // The call is shared and runs elsewhere, so what belongs to this request is its wait.
            var end = Trace.CURRENT.get().begin(name);
            var _ = result.whenComplete((_, failure) -> end.accept(failure));
        }
        if (!queue.offer(new Waiting<>(item, Thread.currentThread().threadId(), result))) {
            result.completeExceptionally(RefusedException.unavailable(name + " is overloaded"));
        }
        if (busy && System.nanoTime() - busySince > SLOW_NANOS && helpers.tryAcquire()) {
            busySince = System.nanoTime();
            Thread.startVirtualThread(() -> {
                serve(new ArrayList<>());
                helpers.release();
            });
        }
        return result;
    }

    private void awaitAndServe() {
        List<Waiting<I, O>> batch = new ArrayList<>();
        try {
            batch.add(queue.take());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        busySince = System.nanoTime();
        busy = true;
        serve(batch);
        busy = false;
        // A woken worker runs before the callers do, so left to itself it would take them one or two at a time.
        if (batch.size() < LARGE_BATCH
                && batch.stream()
                        .anyMatch(each -> each.caller() != batch.getFirst().caller())) {
            LockSupport.parkNanos(Math.min(lingerEach * batch.size(), maxLinger));
        }
    }

    private void serve(List<Waiting<I, O>> batch) {
        queue.drainTo(batch, MAX_BATCH - batch.size());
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
