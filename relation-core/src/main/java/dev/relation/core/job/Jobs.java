package dev.relation.core.job;

import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Origin;
import dev.relation.core.paging.Chunks;
import dev.relation.core.refusal.RefusedException;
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
    private final List<Chore> polls;

    public Jobs(
            SlotMap slots, List<Origin> origins, JobStore store, Tables tables, EdgeWriter writer, Barrier barrier) {
        this.slots = slots;
        this.store = store;
        acceptance = new RequestAcceptance(store, writer);
        erasure = new Erasure(slots, store, tables, writer, barrier);
        polls = origins.stream()
                .map(origin -> {
                    Set<Key> running = ConcurrentHashMap.newKeySet();
                    return new Chore("mysql-" + origin.shard() + " jobs", POLL, () -> poll(origin, running));
                })
                .toList();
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
        return slots.shards().stream()
                .flatMap(this::stored)
                .map(Key::of)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Stream<Job> stored(int shard) {
        return Chunks.<Job>walk(last -> store.pending(shard, last, Chunks.SIZE)).flatMap(Jobs::shuffled);
    }

    /** In a fixed order, a few jobs that keep failing on a dead shard would take every place again and again. */
    private static Stream<Job> shuffled(List<Job> jobs) {
        List<Job> shuffled = new ArrayList<>(jobs);
        Collections.shuffle(shuffled);
        return shuffled.stream();
    }

    private void poll(Origin origin, Set<Key> running) {
        if (!origin.holdsLease()) {
            return;
        }
        stored(origin.shard()).forEach(job -> {
            long ofKind =
                    running.stream().filter(key -> key.kind() == job.kind()).count();
            if (ofKind < MAX_RUNNING_OF_A_KIND && running.add(Key.of(job))) {
                workers.execute(() -> run(job, running));
            }
        });
    }

    private void run(Job job, Set<Key> running) {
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
        polls.forEach(Chore::close);
        workers.shutdownNow();
    }
}
