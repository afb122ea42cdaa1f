package dev.relation.core.read.memory;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.relation.core.edge.Half;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The halves in memory, bounded by bytes, and the fills that are on their way there. */
final class Shelf {
    /** Bounds the life of an entry that was loaded from a damaged table, which another instance then mended. */
    private static final long LIFE_MS = Duration.ofMinutes(10).toMillis();

    private static final long FULL_FOR_MS = Duration.ofMinutes(1).toMillis();

    /** Longer than a fill waits for its snapshot, with the skew of the clocks that stamp heartbeats. */
    private static final long LANE_MARGIN_MS = 3000;

    private static final int MAX_REMEMBERED_MISSES = 50_000;

    /** A fill, with the changes that arrive while it is under way. */
    private record Fill(CompletableFuture<Optional<Held>> result, List<EdgeChange> missed) {}

    private final Cache<Half, Held> held;
    private final Map<Half, Boolean> misses = Caffeine.newBuilder()
            .maximumSize(MAX_REMEMBERED_MISSES)
            .executor(Runnable::run)
            .<Half, Boolean>build()
            .asMap();

    /** Its lock on a key orders the lane's changes to that half with the start and the end of a fill. */
    private final ConcurrentHashMap<Half, Fill> fills = new ConcurrentHashMap<>();

    private volatile long clearedAt;
    private volatile long evictedAt;

    Shelf(long maxBytes) {
        held = Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .weigher((Half _, Held each) -> each.bytes())
                .evictionListener(
                        (@Nullable Half _, @Nullable Held _, RemovalCause _) -> evictedAt = System.currentTimeMillis())
                .executor(Runnable::run)
                .build();
    }

    @Nullable
    Held get(Half half, long epoch, long now) {
        Held found = held.getIfPresent(half);
        return found != null && found.epoch() == epoch && found.loadedAt() > Math.max(clearedAt, now - LIFE_MS)
                ? found
                : null;
    }

    /** Whether the half is likely to be read again before it is evicted: there is room, or it was just missed. */
    boolean wouldKeep(Half half, long now) {
        return now - evictedAt > FULL_FOR_MS || misses.putIfAbsent(half, true) != null;
    }

    /**
     * Begins the load, unless another is under way. Either way, the result holds every change that the lane has
     * delivered by the time it is there. It is empty if one of those went missing.
     */
    CompletableFuture<Optional<Held>> fill(Half half, Supplier<CompletableFuture<Held>> load) {
        var mine = new Fill(new CompletableFuture<>(), new ArrayList<>(0));
        Fill other = fills.putIfAbsent(half, mine);
        if (other != null) {
            return other.result();
        }
        var _ = load.get().whenComplete((loaded, failure) -> {
            if (loaded == null) {
                fills.remove(half);
                mine.result().completeExceptionally(failure);
            } else {
                mine.result().complete(finish(half, mine, loaded));
            }
        });
        return mine.result();
    }

    private Optional<Held> finish(Half half, Fill fill, Held loaded) {
        var current = new AtomicReference<@Nullable Held>();
        fills.compute(half, (_, _) -> {
            Held next = loaded;
            for (int i = 0; next != null && i < fill.missed().size(); i++) {
                next = next.after(fill.missed().get(i));
            }
            if (next != null) {
                held.put(half, next);
                current.set(next);
            }
            return null;
        });
        return Optional.ofNullable(current.get());
    }

    /** The change is one of those that come after {@code from}. */
    void apply(EdgeChange change, Position.Streaming from) {
        fills.compute(new Half(change.owner(), change.side()), (half, fill) -> {
            if (fill != null) {
                fill.missed().add(change);
            }
            // Once the lane has passed the fill, a change that seems old is a row that was edited by hand.
            held.asMap()
                    .computeIfPresent(
                            half,
                            (_, old) -> change.sequence() <= old.sequence()
                                            && from.mark().heartbeat() > old.loadedAt() + LANE_MARGIN_MS
                                    ? null
                                    : old.after(change));
            return fill;
        });
    }

    void clear() {
        clearedAt = System.currentTimeMillis();
    }
}
