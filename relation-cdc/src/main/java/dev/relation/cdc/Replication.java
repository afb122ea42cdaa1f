package dev.relation.cdc;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.cdc.binlog.Engine;
import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Origin;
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
    private static final Duration UPKEEP_PERIOD = Duration.ofMillis(250);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);

    private final SlotMap slots;
    private final Lanes lanes;
    private final LaneBoard board;

    private final Succession succession;
    private final Duration heartbeatPeriod;
    private final boolean takesLeases;

    private final Map<Integer, Tap> taps = new HashMap<>();
    private final Set<LaneId> started = new HashSet<>();
    private final List<Chore> chores = new ArrayList<>();
    private @Nullable Chore growth;

    /** What all lanes of one shard share. */
    private record Tap(Origin origin, Feeds feeds) {}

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

        this.takesLeases = takesLeases;
        succession = new Succession(slots, lanes, board, rebuilder);
        // The rest of the bound is for a heartbeat to get through the mirror and a cache's lane.
        heartbeatPeriod = Comparators.min(maxStaleness.multipliedBy(2).dividedBy(5), Duration.ofSeconds(1));
    }

    /** Returns at once, whether or not the stores answer. The lanes of a shard that is added later start by themselves. */
    public synchronized void start() {
        if (growth == null) {
            startNewLanes();
            growth = new Chore("new lanes", UPKEEP_PERIOD, this::startNewLanes);
        }
    }

    private void startNewLanes() {
        for (LaneId id : lanes.ids()) {
            if (started.add(id)) {
                Tap tap = taps.computeIfAbsent(
                        id.source(), shard -> tap(lanes.origins().get(shard)));
                Replica replica = lanes.replica(id);
                var lane = new Lane(tap.origin(), tap.feeds(), replica, board, succession, slots);
                chores.add(new Chore("lane " + id, Duration.ZERO, lane::step));
                if (!id.copy().equals(Copy.LOCAL)) {
                    var watch = new Watch(tap.origin(), replica, board, heartbeatPeriod);
                    chores.add(new Chore("position of " + id, Duration.ZERO, watch::step));
                }
            }
        }
    }

    private Tap tap(Origin origin) {
        String shard = Layout.nameOf(origin.shard());
        var feeds = new Feeds(origin, Engine.on(origin));
        if (takesLeases) {
            chores.add(new Chore("lease of " + shard, RENEWAL_PERIOD, origin::renewLease));
        }
        chores.add(new Chore("heartbeat of " + shard, heartbeatPeriod, origin::beat));
        chores.add(new Chore("engines of " + shard, UPKEEP_PERIOD, feeds::sweep));
        return new Tap(origin, feeds);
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
