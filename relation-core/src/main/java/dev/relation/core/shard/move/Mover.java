package dev.relation.core.shard.move;

import com.google.common.base.Stopwatch;
import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.Lanes;
import dev.relation.core.paging.Chunks;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries a move on from wherever it stands. All of its state is on the shards, so any instance can take over at any
 * step. The one that holds the first shard's lease does.
 */
public final class Mover implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Mover.class);
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration LANE_PATIENCE = Duration.ofSeconds(10);

    /** A step of a hand-over that has lasted this long belongs to an instance that died or froze. */
    private static final Duration ABANDONED = Duration.ofSeconds(1);

    private final SlotMap slots;
    private final MoveStore store;
    private final Lanes lanes;
    private final Barrier barrier;
    private final HandOver handOver;
    private final Bucket rows;
    private final Chore chore;
    private final Stopwatch sinceVersion = Stopwatch.createStarted();
    private final Map<Integer, Stopwatch> sinceAnnounced = new HashMap<>();
    private long version;

    public Mover(SlotMap slots, MoveStore store, Lanes lanes, Barrier barrier, int rowsPerSecond) {
        this.slots = slots;
        this.store = store;
        this.lanes = lanes;
        this.barrier = barrier;
        handOver = new HandOver(slots, store, lanes, barrier);
        rows = Bucket.builder()
                .addLimit(limit -> limit.capacity(rowsPerSecond).refillGreedy(rowsPerSecond, Duration.ofSeconds(1)))
                .build();
        chore = new Chore("Moving slots", POLL, this::step);
    }

    private void step() {
        Layout layout = slots.layout();
        if (layout.version() != version) {
            version = layout.version();
            sinceVersion.reset().start();
        }
        if (layout.isHandingOver()) {
            if (sinceVersion.elapsed().compareTo(ABANDONED) > 0) {
                handOver.callOff();
            }
        } else if (layout.isMoving() && isOurs(layout)) {
            store.publish(layout.shards());
            if (layout.phase() == Layout.Phase.COPYING) {
                copy(layout);
            } else {
                delete(layout);
            }
        }
    }

    private void copy(Layout layout) {
        Stopwatch notice = sinceAnnounced.computeIfAbsent(layout.newcomer(), _ -> Stopwatch.createStarted());
        while (isOurs(layout)) {
            catchUp(layout);
            OptionalInt copied = store.copyMore(layout);
            if (copied.isPresent()) {
                throttle(copied.getAsInt());
            } else {
                // Until then, an instance may still trust what it heard before the move.
                rest(SlotMap.NOTICE.minus(notice.elapsed()));
                // Nobody's writes are paused for a copy that is down, rebuilding or far behind.
                barrier.await(Set.of(Copy.FOLLOWER, Copy.NEO4J), LANE_PATIENCE);
                catchUp(layout);
                handOver.run(layout);
            }
        }
    }

    private void catchUp(Layout layout) {
        while (store.catchUp(layout)) {
            requireOurs(layout);
        }
    }

    private void delete(Layout layout) {
        for (int shard : layout.shards().subList(0, layout.newcomer())) {
            store.deleteStrays(shard, layout, deleted -> {
                requireOurs(layout);
                throttle(deleted);
            });
        }
        // Until the move ends, the mirrors skip a change that is older than their row.
        barrier.await(Set.of(Copy.FOLLOWER), LANE_PATIENCE);
        store.replace(layout, layout.in(Layout.Phase.STEADY));
        log.info("mysql-{} has been added", layout.newcomer());
        store.publish(layout.shards());
    }

    private void requireOurs(Layout layout) {
        if (!isOurs(layout)) {
            throw RefusedException.unavailable("Another instance has taken over the move");
        }
    }

    private boolean isOurs(Layout layout) {
        return slots.layout().version() == layout.version()
                && lanes.origins().getFirst().holdsLease()
                && !Thread.currentThread().isInterrupted();
    }

    /** A step that finds no rows has still read many ids. */
    private void throttle(int count) {
        rest(Duration.ofNanos(rows.consumeIgnoringRateLimits(Math.max(count, Chunks.SIZE / 10))));
    }

    private static void rest(Duration length) {
        try {
            Thread.sleep(length);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusedException.unavailable("The move was interrupted", e);
        }
    }

    @Override
    public void close() {
        chore.close();
    }
}
