package dev.relation.mysql.read;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Chunks;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.Archive;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a snapshot on every shard while no write is under way on any, and then reads them side by side. */
public final class MySqlArchive implements Archive {
    private static final int CHUNK = 10_000;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Shards shards;
    private final Mappers sql;
    private final Semaphore turn = new Semaphore(1);

    public MySqlArchive(Shards shards, Mappers sql) {
        this.shards = shards;
        this.sql = sql;
    }

    @Override
    public void read(Reader reader) {
        if (!turn.tryAcquire()) {
            throw RefusedException.rateLimited("An export is running already", Duration.ofSeconds(10));
        }
        try {
            Layout layout = shards.settle();
            // Two threads for each shard meet three times: all connected, all writes held, all snapshots open.
            var step = new CyclicBarrier(2 * layout.shards().size());
            var delivery = new ReentrantLock();
            CompletableFuture.allOf(layout.shards().stream()
                            .map(shards::get)
                            .flatMap(shard -> Stream.<Runnable>of(
                                    () -> holdWrites(shard, layout, step),
                                    () -> readSnapshot(shard, layout, step, reader, delivery)))
                            .map(task -> CompletableFuture.runAsync(task, Thread::startVirtualThread))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw RefusedException.unavailable("The export could not be completed", e);
        } finally {
            turn.release();
        }
    }

    private void holdWrites(Shard shard, Layout layout, CyclicBarrier step) {
        meet(step);
        shard.run(Pool.WRITES, () -> {
            shards.layoutOf(shard, sql.shards().lockIdentity());
            if (!shards.layout().hasSameOwners(layout)) {
                throw RefusedException.unavailable("Slots have just changed hands");
            }
            meet(step);
            meet(step);
        });
    }

    private void readSnapshot(Shard shard, Layout layout, CyclicBarrier step, Reader reader, ReentrantLock delivery) {
        shard.callAtLength(Pool.EXPORT, () -> {
            meet(step);
            meet(step);
            shards.layoutOf(shard, sql.shards().identity());
            meet(step);
            // Every shard lists every erased user, and during a move two have the rows of some.
            Predicate<Long> isHere = user -> layout.shardOf(user) == shard.number();
            MySqlArchive.<Long>copy(
                    last -> sql.accounts().erasedAfter(last == null ? -1 : last, CHUNK),
                    isHere,
                    reader::erasedUsers,
                    delivery);
            copy(
                    last -> sql.accounts().privateAfter(last == null ? -1 : last, CHUNK),
                    isHere,
                    reader::privateUsers,
                    delivery);
            MySqlArchive.<Edge>copy(
                    last -> sql.edges().scan(Side.OUT, last == null ? null : last.pair(), CHUNK),
                    edge -> isHere.test(edge.pair().from()),
                    reader::edges,
                    delivery);
            return true;
        });
    }

    private static <T> void copy(
            Function<@Nullable T, List<T>> after,
            Predicate<T> wanted,
            Consumer<List<T>> reader,
            ReentrantLock delivery) {
        Chunks.walk(after).forEach(chunk -> {
            delivery.lock();
            try {
                reader.accept(chunk.stream().filter(wanted).toList());
            } finally {
                delivery.unlock();
            }
        });
    }

    private static void meet(CyclicBarrier step) {
        try {
            step.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (BrokenBarrierException | TimeoutException e) {
            throw RefusedException.unavailable("A shard did not answer in time", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusedException.unavailable("The export was interrupted", e);
        }
    }
}
