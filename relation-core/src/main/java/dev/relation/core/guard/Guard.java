package dev.relation.core.guard;

import com.google.common.base.Throwables;
import dev.relation.core.refusal.RefusedException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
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

    private final String store;
    private final CircuitBreaker breaker;
    private final Bulkhead bulkhead;

    /** A call waits up to {@code patience} for one of {@code concurrency} places. */
    public Guard(String store, int concurrency, Duration patience) {
        this(store, CircuitBreaker.of(store, BREAKER), concurrency, patience);
    }

    private Guard(String store, CircuitBreaker breaker, int concurrency, Duration patience) {
        this.store = store;
        this.breaker = breaker;
        bulkhead = Bulkhead.of(
                store,
                BulkheadConfig.custom()
                        .maxConcurrentCalls(concurrency)
                        .maxWaitDuration(patience)
                        .build());
    }

    /** A guard with places of its own and the same breaker, for another kind of call to the store. */
    public Guard sibling(int concurrency, Duration patience) {
        return new Guard(store, breaker, concurrency, patience);
    }

    /** Runs the call. Any failure of it becomes an UNAVAILABLE refusal, and its own refusals pass. */
    public <T extends @Nullable Object> T call(Supplier<T> call) {
        try {
            return breaker.executeSupplier(() -> bulkhead.executeSupplier(call));
        } catch (RefusedException e) {
            throw e;
        } catch (CallNotPermittedException e) {
            throw RefusedException.unavailable(store + " is not answering");
        } catch (BulkheadFullException e) {
            throw RefusedException.unavailable(store + " is overloaded");
        } catch (RuntimeException e) {
            if (breaker.getState() == CircuitBreaker.State.CLOSED) {
                log.warn(
                        "A call to {} failed: {}",
                        store,
                        Throwables.getRootCause(e).toString());
            }
            throw RefusedException.unavailable(store + " is not answering", e);
        }
    }
}
