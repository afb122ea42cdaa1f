package dev.relation.core.service.admin;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.access.Policy;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Origin;
import dev.relation.core.read.Freshness;
import dev.relation.core.read.LocalCache;
import dev.relation.core.reconcile.Findings;
import dev.relation.core.reconcile.Reconciler;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Call;
import dev.relation.core.write.job.Jobs;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** What an admin does to the copies. */
public final class Operations {
    private static final Duration SYNC_PATIENCE = Duration.ofSeconds(30);

    private final Lanes lanes;
    private final Freshness freshness;
    private final LaneBoard board;
    private final Barrier barrier;
    private final Jobs jobs;
    private final LocalCache cache;
    private final Reconciler reconciler;
    private final Semaphore verifications = new Semaphore(2);

    public Operations(
            Lanes lanes,
            Freshness freshness,
            LaneBoard board,
            Barrier barrier,
            Jobs jobs,
            LocalCache cache,
            Reconciler reconciler) {
        this.lanes = lanes;
        this.freshness = freshness;
        this.board = board;
        this.barrier = barrier;
        this.jobs = jobs;
        this.cache = cache;
        this.reconciler = reconciler;
    }

    /** Returns once every copy holds all that was acknowledged before, and all that those writes set off. */
    public void sync(Call call) {
        Policy.requireAdmin(call.caller());
        awaitCopies(lanes.copies());
    }

    /** The same for one copy, besides the follower table and the local memory. */
    public void sync(Call call, String copy) {
        Policy.requireAdmin(call.caller());
        awaitCopies(Set.of(lanes.copy(copy)));
    }

    private void awaitCopies(Set<Copy> copies) {
        long start = System.nanoTime();
        Supplier<Duration> left = () -> SYNC_PATIENCE.minusNanos(System.nanoTime() - start);
        // The mirror queues jobs and ends blocked follows, and jobs write edges.
        barrier.await(Set.of(Copy.FOLLOWER), left.get());
        jobs.awaitPresent(left.get());
        barrier.await(Sets.union(copies, Set.of(Copy.FOLLOWER, Copy.LOCAL)), left.get());
        cache.clear();
        if (!isAlone()) {
            // Their lanes are out of sight, but they serve nothing older than this from memory.
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(freshness.maxStaleness()));
        }
    }

    public List<Findings> verify(Call call, OptionalLong user, boolean repair) {
        Policy.requireAdmin(call.caller());
        if (!verifications.tryAcquire()) {
            throw RefusedException.rateLimited("Two verifications are running already", Duration.ofSeconds(10));
        }
        try {
            return reconciler.verify(user, repair, isAlone());
        } finally {
            verifications.release();
        }
    }

    /** Takes the copy out of service and has its lanes rebuild it. Returns before they have. */
    @CanIgnoreReturnValue
    public Copy rebuild(Call call, String label) {
        Policy.requireAdmin(call.caller());
        Copy copy = lanes.copy(label);
        lanes.replicas(copy).forEach(board::rebuild);
        return copy;
    }

    private boolean isAlone() {
        return lanes.origins().stream().noneMatch(Origin::hasOtherInstances);
    }
}
