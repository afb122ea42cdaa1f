package dev.relation.core.memory;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Sides;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;

/**
 * This instance's own copy of the users whom it is asked about. A half is loaded from MySQL once, with whatever else is
 * being missed on its shard, and from then on the local lane applies its changes.
 */
public final class Memory {
    private static final int MAX_LARGE_FILLS = 4;
    private static final int MAX_PROBED_HALVES = 10_000;

    private final SlotMap slots;
    private final LaneBoard board;
    private final Sides sides;
    private final SharedFills fills;
    private final Shelf shelf;
    private final Semaphore largeFills = new Semaphore(MAX_LARGE_FILLS);
    private final LoadingCache<Half, AtomicLong> probed = Caffeine.newBuilder()
            .maximumSize(MAX_PROBED_HALVES)
            .executor(Runnable::run)
            .build(_ -> new AtomicLong());

    public Memory(SlotMap slots, LaneBoard board, Sides sides, SharedFills fills, long maxBytes) {
        this.slots = slots;
        this.board = board;
        this.sides = sides;
        this.fills = fills;
        shelf = new Shelf(maxBytes);
    }

    public Replica replica(int source) {
        return new MemoryReplica(LaneId.local(source), shelf);
    }

    /** Begins one read, which goes to MySQL only if {@code mayFill} says so. */
    public Visit visit(BooleanSupplier mayFill) {
        return new Visit(this, mayFill);
    }

    /** Nothing that began to load before this call is served after it. */
    public void clear() {
        shelf.clear();
    }

    /** The epoch of the lane that feeds the half. */
    long epoch(Half half) {
        return board.streaming(LaneId.local(slots.shardOf(half.user())))
                .orElseThrow(() -> RefusedException.unavailable("The local lane is starting"))
                .epoch();
    }

    Shelf shelf() {
        return shelf;
    }

    /** A load costs less than a read of Redis while MySQL has the rows in RAM. Once it has not, Redis takes the tail. */
    boolean admits(Half half, long now) {
        return fills.areQuick(half) || shelf.wouldKeep(half, now);
    }

    /** Loads the count, and all the rows if they are not many. */
    CompletableFuture<Optional<Held>> fillSmall(Half half, boolean generous) {
        long epoch = epoch(half);
        long now = System.currentTimeMillis();
        return shelf.fill(half, () -> fills.read(half, generous).thenApply(snapshot -> Held.of(epoch, now, snapshot)));
    }

    CompletableFuture<Optional<Held>> fillPrefix(Half half) {
        return fillLarge(half, (epoch, now) -> Held.of(epoch, now, fills.newestOfLarge(half, Held.PREFIX)));
    }

    CompletableFuture<Optional<Held>> fillWhole(Half half) {
        probed.invalidate(half);
        return fillLarge(
                half,
                (epoch, now) -> Held.of(
                        epoch,
                        now,
                        sides.read(List.of(new Sides.Request(half, true)), 0, Held.MAX_ROWS)
                                .getFirst()));
    }

    /** Whether {@link #fillSmall} would bring all the rows, or is at least likely to. */
    static boolean isSmall(Held held) {
        return held.count() + held.sequence() <= SharedFills.MANY_ROWS;
    }

    /** A large half is loaded whole once the rows that were looked up in it one by one have cost as much. */
    boolean repaysLoading(Half half, Held held, int asked) {
        return held.count() + held.sequence() <= Held.MAX_ROWS
                && probed.get(half).addAndGet(asked) * 4 >= held.count();
    }

    Map<Long, Link> probe(Half half, List<Long> others) {
        return sides.links(half, others);
    }

    private CompletableFuture<Optional<Held>> fillLarge(Half half, BiFunction<Long, Long, Held> load) {
        long epoch = epoch(half);
        long now = System.currentTimeMillis();
        return shelf.fill(half, () -> {
            if (!largeFills.tryAcquire()) {
                return CompletableFuture.failedFuture(RefusedException.unavailable("Too many large fills"));
            }
            return Futures.start(() -> load.apply(epoch, now)).whenComplete((_, _) -> largeFills.release());
        });
    }
}
