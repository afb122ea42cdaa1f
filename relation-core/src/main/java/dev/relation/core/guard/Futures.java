package dev.relation.core.guard;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Waiting for work on other threads, in the core's terms. */
public final class Futures {
    private Futures() {}

    /** The result. The work's own unchecked exception passes; a late result is an UNAVAILABLE refusal. */
    @CanIgnoreReturnValue
    public static <T> T await(Future<T> work, Duration patience, String what) {
        try {
            return work.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(what + " failed", cause);
        } catch (TimeoutException e) {
            throw RefusedException.unavailable(what + " took too long", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusedException.unavailable(what + " was interrupted", e);
        }
    }

    /** Starts the work on a virtual thread, as part of the current trace. */
    public static <T> CompletableFuture<T> start(Supplier<T> work) {
        if (Trace.CURRENT.isBound()) {
            Trace trace = Trace.CURRENT.get();
            return CompletableFuture.supplyAsync(() -> trace.within(work::get), Thread::startVirtualThread);
        }
        return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
    }
}
