package dev.relation.core.write.job;

import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Origin;
import dev.relation.core.paging.Chunks;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.write.EdgeWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the jobs of each shard whose lease this instance holds. */
public final class Jobs implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Jobs.class);
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final int MAX_RUNNING_OF_A_KIND = 8;

    private record Key(Job.Kind kind, long user) {
        static Key of(Job job) {
            return new Key(job.kind(), job.user());
        }
    }

    private final SlotMap slots;
    private final JobStore store;
    private final RequestAcceptance acceptance;
    private final Erasure erasure;
    private final ExecutorService workers = Executors.newVirtualThreadPerTaskExecutor();
    private final Set<Key> running = ConcurrentHashMap.newKeySet();
    private final Chore polls;

    public Jobs(
            SlotMap slots,
            Supplier<List<Origin>> origins,
            JobStore store,
            Tables tables,
            EdgeWriter writer,
            Barrier barrier) {
        this.slots = slots;
        this.store = store;
        acceptance = new RequestAcceptance(store, writer);
        erasure = new Erasure(slots, store, tables, writer, barrier);
        polls = new Chore(
                "jobs",
                POLL,
                () -> origins.get().stream().filter(Origin::holdsLease).forEach(this::poll));
    }

    /** Waits until the jobs that are stored now are done, whichever instance runs them. */
    public void awaitPresent(Duration patience) {
        long start = System.nanoTime();
        Set<Key> open = stored();
        while (!open.isEmpty()) {
            if (System.nanoTime() - start > patience.toNanos()) {
                throw RefusedException.unavailable(open.size() + " jobs are still running");
            }
            LockSupport.parkNanos(POLL.toNanos() / 10);
            open.retainAll(stored());
        }
    }

    private Set<Key> stored() {
        Layout layout = slots.settle();
        Set<Key> keys = layout.shards().stream()
                .flatMap(
                        shard -> stored(shard).flatMap(List::stream).filter(job -> layout.shardOf(job.user()) == shard))
                .map(Key::of)
                .collect(Collectors.toCollection(HashSet::new));
        return layout.hasSameOwners(slots.settle()) ? keys : stored();
    }

    private Stream<List<Job>> stored(int shard) {
        return Chunks.walk(last -> store.pending(shard, last, Chunks.SIZE));
    }

    /** In a fixed order, a few jobs that keep failing on a dead shard would take every place again and again. */
    private void poll(Origin origin) {
        try {
            stored(origin.shard()).map(ArrayList::new).forEach(jobs -> {
                Collections.shuffle(jobs);
                // A job's row is on two shards while its user moves.
                jobs.stream()
                        .filter(job -> slots.shardOf(job.user()) == origin.shard())
                        .forEach(this::offer);
            });
        } catch (RefusedException e) {
            log.debug("The jobs of mysql-{} must wait", origin.shard(), e);
        }
    }

    private void offer(Job job) {
        int shard = slots.shardOf(job.user());
        long alike = running.stream()
                .filter(key -> key.kind() == job.kind() && slots.shardOf(key.user()) == shard)
                .count();
        if (alike < MAX_RUNNING_OF_A_KIND && running.add(Key.of(job))) {
            workers.execute(() -> run(job));
        }
    }

    private void run(Job job) {
        try {
            switch (job.kind()) {
                case ACCEPT_REQUESTS -> acceptance.run(job.user());
                case ERASE -> erasure.run(job.user());
            }
            store.finish(job);
        } catch (RuntimeException e) {
            log.warn("{} failed and will be retried: {}", job, e.toString());
            LockSupport.parkNanos(RETRY.toNanos());
        } finally {
            running.remove(Key.of(job));
        }
    }

    @Override
    public void close() {
        polls.close();
        workers.shutdownNow();
    }
}
