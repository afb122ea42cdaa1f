package dev.relation.core.guard;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.AtomicLongMap;
import dev.relation.core.refusal.RefusedException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A breaker and a limit on concurrent calls for one store. The calls must bring their own deadline. */
public final class Guard {
    private static final Logger log = LoggerFactory.getLogger(Guard.class);
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowSize(10)
            .minimumNumberOfCalls(4)
            .failureRateThreshold(70)
            .waitDurationInOpenState(Duration.ofMillis(300))
            .permittedNumberOfCallsInHalfOpenState(1)
            .ignoreExceptions(RefusedException.class, BulkheadFullException.class)
            .writableStackTraceEnabled(false)
            .build();

    static {
        // JDK 25.0.3 with C1 alone has thrown IncompatibleClassChangeError from getState() as a breaker first opened.
        // With every state's class loaded before any call, no code is compiled for the closed state alone.
        var rehearsal = CircuitBreaker.of("rehearsal", BREAKER);
        rehearsal.transitionToOpenState();
        rehearsal.transitionToHalfOpenState();
    }

    /** Why a call got no answer. */
    public enum Failure {
        /** It was made, and failed or ran out of time. */
        FAILED,
        BREAKER_OPEN,
        OVERLOADED
    }

    private final String store;
    private final AtomicLongMap<Failure> failures;
    private final CircuitBreaker breaker;
    private final Bulkhead bulkhead;

    /** A call waits up to {@code patience} for one of {@code concurrency} places. */
    public Guard(String store, int concurrency, Duration patience) {
        this(store, CircuitBreaker.of(store, BREAKER), AtomicLongMap.create(), concurrency, patience);
    }

    private Guard(
            String store, CircuitBreaker breaker, AtomicLongMap<Failure> failures, int concurrency, Duration patience) {
        this.store = store;
        this.breaker = breaker;
        this.failures = failures;
        bulkhead = Bulkhead.of(
                store,
                BulkheadConfig.custom()
                        .maxConcurrentCalls(concurrency)
                        .maxWaitDuration(patience)
                        .build());
    }

    /** A guard with places of its own and the same breaker, for another kind of call to the store. */
    public Guard sibling(int concurrency, Duration patience) {
        return new Guard(store, breaker, failures, concurrency, patience);
    }

    public String store() {
        return store;
    }

    /** Only a call that succeeds closes the breaker, so it stays open while none is made. */
    public boolean isOpen() {
        return breaker.getState() != CircuitBreaker.State.CLOSED;
    }

    /** How many calls have ended so, here and in the siblings. */
    public long count(Failure failure) {
        return failures.get(failure);
    }

    /** Runs the call. Any failure of it becomes an UNAVAILABLE refusal, and its own refusals pass. */
    public <T extends @Nullable Object> T call(Supplier<T> call) {
        if (!Trace.CURRENT.isBound()) {
            return guarded(call);
        }
        Consumer<@Nullable Throwable> end = Trace.CURRENT.get().begin(store);
        try {
            T result = guarded(call);
            end.accept(null);
            return result;
        } catch (RuntimeException e) {
            end.accept(e);
            throw e;
        }
    }

    private <T extends @Nullable Object> T guarded(Supplier<T> call) {
        try {
            return breaker.executeSupplier(() -> bulkhead.executeSupplier(call));
        } catch (RefusedException e) {
            throw e;
        } catch (CallNotPermittedException e) {
            failures.incrementAndGet(Failure.BREAKER_OPEN);
            throw RefusedException.unavailable(store + " is not answering");
        } catch (BulkheadFullException e) {
            failures.incrementAndGet(Failure.OVERLOADED);
            throw RefusedException.unavailable(store + " is overloaded");
        } catch (RuntimeException e) {
            failures.incrementAndGet(Failure.FAILED);
            if (!isOpen()) {
                log.warn(
                        "A call to {} failed: {}",
                        store,
                        Throwables.getRootCause(e).toString());
            }
            throw RefusedException.unavailable(store + " is not answering", e);
        }
    }
}
