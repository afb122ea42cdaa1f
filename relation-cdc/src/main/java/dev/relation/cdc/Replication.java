package dev.relation.cdc;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Rebuilder;
import dev.relation.core.lane.Replica;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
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
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);

    private final List<Origin> origins;
    private final List<Replica> replicas;
    private final LaneBoard board;
    private final Rebuilder rebuilder;
    private final Duration heartbeatPeriod;
    private final List<Chore> chores = new ArrayList<>();
    private final List<Feeds> allFeeds = new ArrayList<>();

    /** Each replica is fed by the origin that its lane names. */
    public Replication(
            List<Origin> origins, List<Replica> replicas, LaneBoard board, Rebuilder rebuilder, Duration maxStaleness) {
        for (Replica replica : replicas) {
            if (origins.stream()
                    .noneMatch(origin -> origin.shard() == replica.lane().source())) {
                throw new IllegalArgumentException("There is no origin for " + replica.lane());
            }
        }
        this.origins = List.copyOf(origins);
        this.replicas = List.copyOf(replicas);
        this.board = board;
        this.rebuilder = rebuilder;
        // The rest of the bound is for a heartbeat to get through the mirror and a cache's lane.
        heartbeatPeriod = Comparators.min(maxStaleness.multipliedBy(2).dividedBy(5), Duration.ofSeconds(1));
    }

    /** Returns at once, whether or not the stores answer. */
    public synchronized void start() {
        if (chores.isEmpty()) {
            origins.forEach(this::start);
        }
    }

    private void start(Origin origin) {
        String shard = "mysql-" + origin.shard();
        var feeds = new Feeds(origin);
        var visibility = new Visibility(origin);
        allFeeds.add(feeds);
        chores.add(new Chore("lease of " + shard, RENEWAL_PERIOD, origin::renewLease));
        chores.add(new Chore("heartbeat of " + shard, heartbeatPeriod, origin::beat));
        chores.add(new Chore("engines of " + shard, WATCH_PERIOD, feeds::sweep));
        for (Replica replica : replicas) {
            if (replica.lane().source() == origin.shard()) {
                var lane = new Lane(origin, feeds, visibility, replica, board, rebuilder);
                chores.add(new Chore("lane " + replica.lane(), Duration.ZERO, lane::step));
                chores.add(new Chore("position of " + replica.lane(), WATCH_PERIOD, () -> refresh(origin, replica)));
            }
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
            // Neo4j may come back wiped or restored. A position that MySQL keeps cannot go back.
            if (replica.lane().copy() == Copy.NEO4J) {
                board.forget(replica.lane());
            }
            throw e;
        }
    }

    /** Stops the lanes and gives up the leases. It waits a few seconds at most, whatever is frozen. */
    @Override
    public synchronized void close() {
        if (chores.isEmpty()) {
            return;
        }
        inParallel(chores, Chore::close);
        allFeeds.forEach(Feeds::close);
        inParallel(origins, Replication::release);
        chores.clear();
        allFeeds.clear();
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
