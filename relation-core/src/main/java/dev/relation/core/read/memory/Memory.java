package dev.relation.core.read.memory;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.store.Sides;
import dev.relation.core.store.Snapshots.Prefix;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * This instance's own copy of the users whom it is asked about. A half is loaded from MySQL once, with whatever else is
 * being missed on its shard, and from then on the local lane applies its changes.
 */
public final class Memory {
    private static final int MAX_LARGE_FILLS = 4;
    private static final int MAX_PROBED_HALVES = 10_000;

    /** How many links can be loaded for the cost of looking one up. */
    private static final int LOADED_PER_PROBE = 16;

    /** The links of one half take at most one part in this many of the memory. */
    private static final int LARGEST_SHARE = 16;

    private final SlotMap slots;
    private final LaneBoard board;
    private final Sides sides;
    private final SharedFills fills;
    private final Shelf shelf;
    private final long maxLinks;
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
        maxLinks = Math.min(maxBytes / LARGEST_SHARE, Integer.MAX_VALUE / 2) / Links.BYTES_EACH;
    }

    public Replica replica(int source) {
        return new MemoryReplica(LaneId.of(Copy.LOCAL, source), shelf);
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
        return board.streaming(LaneId.of(Copy.LOCAL, slots.shardOf(half.user())))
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
        return fill(
                half, (epoch, now) -> fills.read(half, generous).thenApply(snapshot -> Held.of(epoch, now, snapshot)));
    }

    CompletableFuture<Optional<Held>> fillPrefix(Half half) {
        return fillLarge(half, (epoch, now) -> Held.of(epoch, now, fills.newestOfLarge(half, Prefix.SHORT), null));
    }

    /**
     * Loads every link, and the whole list too if it is a following list, which intersections walk. The links are read
     * after the list and with no snapshot: the lane sets each one that has changed since.
     */
    CompletableFuture<Optional<Held>> fillLinks(Half half) {
        probed.invalidate(half);
        int length = half.side() == Side.OUT ? Held.MAX_LIST : Prefix.SHORT;
        return fillLarge(half, (epoch, now) -> Held.of(epoch, now, fills.newestOfLarge(half, length), allLinks(half)));
    }

    /** Whether {@link #fillSmall} would bring all the rows, or is at least likely to. */
    static boolean isSmall(Held held) {
        return held.count() + held.sequence() <= SharedFills.MANY_ROWS;
    }

    /** The links of a large half are loaded once those that were looked up one by one have cost as much. */
    boolean repaysLoading(Half half, Held held, int asked) {
        return held.count() <= maxLinks && probed.get(half).addAndGet(asked) * LOADED_PER_PROBE >= held.count();
    }

    Map<Long, Link> probe(Half half, List<Long> others) {
        return sides.links(half, others);
    }

    /** Nothing, if they are too many. */
    private @Nullable Links allLinks(Half half) {
        Links links = Links.of(Map.of());
        while (links.size() <= maxLinks) {
            Map<Long, Link> more = sides.linksAfter(half, links.last(), EdgeTable.SCAN_SIZE);
            links = links.and(more);
            if (more.size() < EdgeTable.SCAN_SIZE) {
                return links;
            }
        }
        return null;
    }

    private CompletableFuture<Optional<Held>> fillLarge(Half half, BiFunction<Long, Long, Held> load) {
        return fill(
                half,
                (epoch, now) -> largeFills.tryAcquire()
                        ? Futures.start(() -> load.apply(epoch, now)).whenComplete((_, _) -> largeFills.release())
                        : CompletableFuture.failedFuture(RefusedException.unavailable("Too many large fills")));
    }

    /** The load is given the epoch and the time from before it began. */
    private CompletableFuture<Optional<Held>> fill(Half half, BiFunction<Long, Long, CompletableFuture<Held>> load) {
        long epoch = epoch(half);
        long now = System.currentTimeMillis();
        return shelf.fill(half, () -> load.apply(epoch, now));
    }
}
