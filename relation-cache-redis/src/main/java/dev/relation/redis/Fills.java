package dev.relation.redis;

import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import dev.relation.redis.Lookup.Hit;
import dev.relation.redis.Lookup.Miss;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** Turns misses into answers: one load however many ask, and a limited number of loads at once. */
final class Fills {
    private static final Duration WAIT_FOR_PLACE = Duration.ofMillis(200);
    private static final Duration WAIT_FOR_OTHER = Duration.ofSeconds(5);
    private static final int STRIPES = 4096;

    private record Fill(long began, CompletableFuture<Object> snapshot) {}

    private final Bulkhead places;
    private final Map<Object, Fill> running = new ConcurrentHashMap<>();

    /** Ticks when a fill begins or ends, which orders those events with the arrival of callers. */
    private final AtomicLong clock = new AtomicLong();

    /** When a fill last ended, by the hash of what it wanted. */
    private final AtomicLongArray ended = new AtomicLongArray(STRIPES);

    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    Fills(int limit) {
        places = Bulkhead.of(
                "fills",
                BulkheadConfig.custom()
                        .maxConcurrentCalls(limit)
                        .maxWaitDuration(WAIT_FOR_PLACE)
                        .writableStackTraceEnabled(false)
                        .build());
    }

    long hits() {
        return hits.sum();
    }

    long misses() {
        return misses.sum();
    }

    <T> T read(Supplier<Lookup<T>> lookup) {
        long arrived = clock.get();
        for (boolean first = true; ; first = false) {
            Lookup<T> found = lookup.get();
            if (first) {
                (found instanceof Hit ? hits : misses).increment();
            }
            Optional<T> answer = switch (found) {
                case Hit<T> hit -> Optional.of(hit.answer());
                case Miss<?, T> miss -> resolve(miss, arrived, first);
            };
            if (answer.isPresent()) {
                return answer.get();
            }
        }
    }

    /** The answer, or nothing if an earlier fill has ended and Redis is worth another look. */
    @SuppressWarnings("unchecked")
    private <S, T> Optional<T> resolve(Miss<S, T> miss, long arrived, boolean firstLook) {
        int stripe = Math.floorMod(miss.wanted().hashCode(), STRIPES);
        Fill own = new Fill(clock.incrementAndGet(), new CompletableFuture<>());
        Fill fill = running.computeIfAbsent(miss.wanted(), _ -> firstLook && ended.get(stripe) > arrived ? null : own);
        if (fill == null) {
            return Optional.empty();
        }
        if (fill.began() == own.began()) {
            run(miss, stripe, own.snapshot());
        }
        S snapshot = (S) Futures.await(fill.snapshot(), WAIT_FOR_OTHER, "Filling the cache");
        // An earlier snapshot may lack a change that this caller's token demands. What it left in Redis does not.
        return fill.began() > arrived ? Optional.of(miss.answer().apply(snapshot)) : Optional.empty();
    }

    private void run(Miss<?, ?> miss, int stripe, CompletableFuture<Object> outcome) {
        Runnable announce = () -> outcome.cancel(false);
        try {
            Object snapshot = places.executeSupplier(miss.fill());
            announce = () -> outcome.complete(snapshot);
        } catch (BulkheadFullException e) {
            announce = () -> outcome.completeExceptionally(RefusedException.unavailable("The cache is busy filling"));
        } catch (RuntimeException e) {
            announce = () -> outcome.completeExceptionally(e);
        } finally {
            // In this order, whoever finds no fill sees that it ended, and whoever wakes does not find it again.
            ended.set(stripe, clock.incrementAndGet());
            running.remove(miss.wanted());
            announce.run();
        }
    }
}
