package dev.relation.core.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.relation.core.guard.Futures;
import dev.relation.core.store.Source;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Keeps answers in memory for so short a time that nothing needs to invalidate them. Equal reads share one load. */
public final class LocalCache {
    static final Duration LIFE = Duration.ofSeconds(1);

    private static final int OVERHEAD_BYTES = 500;
    private static final Duration LOAD_PATIENCE = Duration.ofSeconds(10);

    /** An answer's progress says nothing of a shard that its users have moved to since. */
    private record Key(Read<?> read, long layoutVersion) {}

    private final Freshness freshness;
    private final Map<Key, CompletableFuture<Loaded<?>>> loads;
    private volatile long clearedAt;

    public LocalCache(Freshness freshness, long maxBytes) {
        this.freshness = freshness;
        Cache<Key, CompletableFuture<Loaded<?>>> cache = Caffeine.newBuilder()
                .expireAfterWrite(LIFE)
                .maximumWeight(maxBytes)
                .weigher((Key key, CompletableFuture<Loaded<?>> _) ->
                        OVERHEAD_BYTES + key.read().bytes())
                .executor(Runnable::run)
                .build();
        loads = cache.asMap();
    }

    /** Nothing that began to load before this call is served after it. */
    public void clear() {
        clearedAt = System.currentTimeMillis();
    }

    public long clearedAt() {
        return clearedAt;
    }

    <T> Answer<T> get(Read<T> read, Demand demand, Supplier<Loaded<T>> load) {
        long askedAt = System.currentTimeMillis();
        var key = new Key(read, freshness.layoutVersion());
        // A load for a token may wait for a lane, so it is not shared while under way.
        boolean shares = demand.wanted().points().isEmpty();
        for (int tries = 0; tries < 2; tries++) {
            CompletableFuture<Loaded<?>> found = loads.get(key);
            if (found != null && (shares || found.state() == Future.State.SUCCESS)) {
                @SuppressWarnings("unchecked") // Each read is stored with its own answer.
                Loaded<T> loaded = (Loaded<T>) Futures.await(found, LOAD_PATIENCE, "The read");
                Optional<Answer<T>> answer = serve(loaded, demand, askedAt);
                if (answer.isPresent()) {
                    return answer.get();
                }
            }
            if (!shares) {
                break;
            }
            var mine = new CompletableFuture<Loaded<?>>();
            if (found == null ? loads.putIfAbsent(key, mine) == null : loads.replace(key, found, mine)) {
                return loadInto(key, mine, load);
            }
        }
        Loaded<T> loaded = load.get();
        loads.put(key, CompletableFuture.completedFuture(loaded));
        return loaded.answer();
    }

    private <T> Answer<T> loadInto(Key key, CompletableFuture<Loaded<?>> shared, Supplier<Loaded<T>> load) {
        try {
            Loaded<T> loaded = load.get();
            shared.complete(loaded);
            return loaded.answer();
        } catch (RuntimeException | Error e) {
            loads.remove(key, shared);
            shared.completeExceptionally(e);
            throw e;
        }
    }

    /** The life is measured when the reader asked, or all who waited for a slow load would each begin another. */
    private <T> Optional<Answer<T>> serve(Loaded<T> loaded, Demand demand, long askedAt) {
        OptionalLong staleMs = freshness.label(loaded.asOf());
        boolean serves = loaded.startedAt() > Math.max(clearedAt, askedAt - LIFE.toMillis())
                && loaded.progress().covers(demand.wanted())
                && (staleMs.isEmpty() || loaded.answer().staleMs().isPresent());
        return serves ? Optional.of(new Answer<>(loaded.answer().value(), Source.LOCAL, staleMs)) : Optional.empty();
    }
}
