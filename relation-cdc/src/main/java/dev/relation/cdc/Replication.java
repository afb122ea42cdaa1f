package dev.relation.cdc;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Rebuilder;
import dev.relation.core.lane.Replica;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance's part in replication. It writes heartbeats, keeps the board up to date, and runs the lanes of each
 * shard whose lease it holds. Every job has its own thread, so a frozen store holds up nothing else.
 */
public final class Replication implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Replication.class);

    private static final Duration RENEWAL_PERIOD = Origin.LEASE.dividedBy(3);
    private static final Duration WATCH_PERIOD = Duration.ofMillis(250);
    private static final Duration HURRIED_WATCH_PERIOD = Duration.ofMillis(20);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);

    private final SlotMap slots;
    private final Lanes lanes;
    private final LaneBoard board;
    private final Rebuilder rebuilder;
    private final Succession succession;
    private final Duration heartbeatPeriod;
    private final boolean takesLeases;

    private final Map<Integer, Tap> taps = new HashMap<>();
    private final Set<LaneId> started = new HashSet<>();
    private final List<Chore> chores = new ArrayList<>();
    private @Nullable Chore growth;

    /** What all lanes of one shard share. */
    private record Tap(Origin origin, Feeds feeds, Visibility visibility) {}

    /** An instance that takes no leases runs no lanes but those of its own memory. */
    public Replication(
            SlotMap slots,
            Lanes lanes,
            LaneBoard board,
            Rebuilder rebuilder,
            Duration maxStaleness,
            boolean takesLeases) {
        this.slots = slots;
        this.lanes = lanes;
        this.board = board;
        this.rebuilder = rebuilder;
        this.takesLeases = takesLeases;
        succession = new Succession(slots, lanes, board);
        // The rest of the bound is for a heartbeat to get through the mirror and a cache's lane.
        heartbeatPeriod = Comparators.min(maxStaleness.multipliedBy(2).dividedBy(5), Duration.ofSeconds(1));
    }

    /** Returns at once, whether or not the stores answer. The lanes of a shard that is added later start by themselves. */
    public synchronized void start() {
        if (growth == null) {
            startNewLanes();
            growth = new Chore("new lanes", WATCH_PERIOD, this::startNewLanes);
        }
    }

    private void startNewLanes() {
        for (LaneId id : lanes.ids()) {
            if (started.add(id)) {
                Tap tap = taps.computeIfAbsent(
                        id.source(), shard -> tap(lanes.origins().get(shard)));
                Replica replica = lanes.replica(id);
                var lane = new Lane(
                        tap.origin(), tap.feeds(), tap.visibility(), replica, board, this::rebuild, succession, slots);
                chores.add(new Chore("lane " + id, Duration.ZERO, lane::step));
                if (!id.copy().equals(Copy.LOCAL)) {
                    chores.add(new Chore("position of " + id, Duration.ZERO, () -> watch(tap.origin(), replica)));
                }
            }
        }
    }

    /** A rebuild covers its source's present users, so the changes of those who have just left need the newcomer's too. */
    private void rebuild(Replica replica, Position.Rebuilding marker) {
        LaneId lane = replica.lane();
        // Beforehand too, or a dead heir would have the whole copy written out again at every try.
        succession.rebuildHeirs(lane);
        rebuilder.rebuild(replica, marker);
        succession.rebuildHeirs(lane);
        Layout layout = slots.settle();
        int newcomer = layout.newcomer();
        if (lane.copy().equals(Copy.FOLLOWER)
                && layout.isMoving()
                && lane.source() != newcomer
                && layout.owners().contains(newcomer)) {
            board.force(lanes.replica(LaneId.mirror(newcomer, lane.target())), Position.Rebuilding.anew());
        }
    }

    private Tap tap(Origin origin) {
        String shard = "mysql-" + origin.shard();
        var feeds = new Feeds(origin);
        if (takesLeases) {
            chores.add(new Chore("lease of " + shard, RENEWAL_PERIOD, origin::renewLease));
        }
        chores.add(new Chore("heartbeat of " + shard, heartbeatPeriod, origin::beat));
        chores.add(new Chore("engines of " + shard, WATCH_PERIOD, feeds::sweep));
        return new Tap(origin, feeds, new Visibility(origin));
    }

    /** Asks more often about another instance's lane while somebody here waits for a lane. */
    private void watch(Origin origin, Replica replica) {
        boolean mayHurry = false;
        try {
            refresh(origin, replica);
            mayHurry = !origin.holdsLease() && !replica.lane().copy().isOutlet();
        } finally {
            long start = System.nanoTime();
            LockSupport.parkNanos((mayHurry ? HURRIED_WATCH_PERIOD : WATCH_PERIOD).toNanos());
            board.rest(WATCH_PERIOD.minusNanos(System.nanoTime() - start));
        }
    }

    private void refresh(Origin origin, Replica replica) {
        // A lane that moves here posts its own position, and is fenced within a heartbeat if that is wrong.
        long recent =
                System.currentTimeMillis() - heartbeatPeriod.plus(WATCH_PERIOD).toMillis();
        if (origin.holdsLease()
                && board.streaming(replica.lane())
                        .filter(at -> at.mark().heartbeat() > recent)
                        .isPresent()) {
            return;
        }
        try {
            board.refresh(replica);
        } catch (RuntimeException e) {
            // These may come back wiped or restored, and are read. A position that MySQL keeps cannot go back.
            Copy.Kind kind = replica.lane().copy().kind();
            if (kind == Copy.Kind.GRAPH || kind == Copy.Kind.INDEX) {
                board.forget(replica.lane());
            }
            throw e;
        }
    }

    /** Stops the lanes and gives up the leases. It waits a few seconds at most, whatever is frozen. */
    @Override
    public synchronized void close() {
        if (growth == null) {
            return;
        }
        growth.close();
        growth = null;
        inParallel(chores, Chore::close);
        taps.values().forEach(tap -> tap.feeds().close());
        inParallel(taps.values().stream().map(Tap::origin).toList(), Replication::release);
        chores.clear();
        taps.clear();
        started.clear();
    }

    private static void release(Origin origin) {
        try {
            origin.releaseLease();
        } catch (RuntimeException e) {
            log.info("The lease of mysql-{} is left to expire: {}", origin.shard(), e.toString());
        }
    }

    private static <T> void inParallel(List<T> items, Consumer<T> action) {
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        items.forEach(item -> threads.execute(() -> action.accept(item)));
        threads.shutdown();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, STOP_LIMIT)) {
            log.info("Replication stops without waiting for a store that does not answer");
        }
    }
}
