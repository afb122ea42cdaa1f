package dev.relation.core.read.memory;

import com.google.common.collect.Maps;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Batcher;
import dev.relation.core.guard.Batchers;
import dev.relation.core.guard.Futures;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Sides;
import dev.relation.core.store.Snapshots;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets all that the caches miss on a shard share one statement. That serves most users whole, and only a large half
 * takes a transaction of its own.
 */
public final class SharedFills implements Snapshots, AutoCloseable {
    /** The rows that come along with any read but a count. */
    static final int MANY_ROWS = 256;

    private static final int FEW_ROWS = 16;
    private static final Duration PATIENCE = Duration.ofMillis(1500);

    private static final long SLOW_NANOS = Duration.ofMillis(40).toNanos();

    private final SlotMap slots;
    private final Sides sides;
    private final Snapshots alone;
    private final Batchers<Sides.Request, Sides.Snapshot> batchers;

    /** By shard, a moving average of how long a statement takes. */
    private final Map<Integer, Long> nanos = new ConcurrentHashMap<>();

    public SharedFills(SlotMap slots, Sides sides, Snapshots alone) {
        this.slots = slots;
        this.sides = sides;
        this.alone = alone;
        batchers = new Batchers<>(
                shard -> Batcher.ofReads(Layout.nameOf(shard) + " fills", requests -> timed(shard, requests)));
    }

    @Override
    public Map<Long, Head> heads(Collection<Long> users, Side side) {
        var reads = Maps.toMap(users, user -> read(new Half(user, side), false));
        return Map.copyOf(Maps.transformValues(reads, read -> await(read).head()));
    }

    @Override
    public Prefix newest(long user, Side side, int limit) {
        Sides.Snapshot found = await(read(new Half(user, side), true));
        return found.links() == null
                ? alone.newest(user, side, limit)
                : new Prefix(found.head(), found.follows().stream().limit(limit).toList());
    }

    @Override
    public Snapshots.Links links(long user, Side side, Collection<Long> others) {
        Sides.Snapshot found = await(read(new Half(user, side), true));
        Map<Long, Link> all = found.links();
        return all == null
                ? alone.links(user, side, others)
                : new Snapshots.Links(found.head(), Maps.toMap(others, other -> all.getOrDefault(other, Link.NONE)));
    }

    /** The count, and all the rows if they are not many. */
    CompletableFuture<Sides.Snapshot> read(Half half, boolean generous) {
        return batchers.submit(slots.shardOf(half.user()), new Sides.Request(half, generous));
    }

    /** For a half that is known to be large. */
    Prefix newestOfLarge(Half half, int limit) {
        return alone.newest(half.user(), half.side(), limit);
    }

    boolean areQuick(Half half) {
        return nanos.getOrDefault(slots.shardOf(half.user()), 0L) < SLOW_NANOS;
    }

    private List<Sides.Snapshot> timed(int shard, List<Sides.Request> requests) {
        long start = System.nanoTime();
        try {
            return sides.read(requests, FEW_ROWS, MANY_ROWS);
        } finally {
            nanos.merge(shard, System.nanoTime() - start, (average, latest) -> (7 * average + latest) / 8);
        }
    }

    private static Sides.Snapshot await(CompletableFuture<Sides.Snapshot> read) {
        return Futures.await(read, PATIENCE, "A fill");
    }

    @Override
    public void close() {
        batchers.close();
    }
}
