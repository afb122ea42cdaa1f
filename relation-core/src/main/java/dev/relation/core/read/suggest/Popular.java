package dev.relation.core.read.suggest;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.relation.core.guard.Futures;
import dev.relation.core.read.suggest.Prospects.Followed;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The accounts that had the most followers a short while ago. An index on the counts would cost every follow, so each
 * shard is scanned instead, only when someone asks, and with a rest a hundred times as long as the scan.
 */
public final class Popular {
    static final int KEPT = 1000;

    private static final int REST_FACTOR = 100;
    private static final long LEAST_REST_MS = 1000;
    private static final long MOST_REST_MS = Duration.ofMinutes(10).toMillis();

    /** How long after its start a scan is waited for, with and without an earlier one to stand in. */
    private static final long BRIEF_MS = 50;

    private static final long PATIENCE_MS = 2000;

    /** They are partial while some shard has yet to be scanned. */
    record Accounts(List<Long> users, boolean isPartial) {}

    private final SlotMap slots;
    private final Prospects source;
    private final LongSupplier clearedAt;
    private final Map<Integer, Ranking> rankings = new ConcurrentHashMap<>();

    /** A scan that began before {@code clearedAt} is repeated without a rest. */
    public Popular(SlotMap slots, Prospects source, LongSupplier clearedAt) {
        this.slots = slots;
        this.source = source;
        this.clearedAt = clearedAt;
    }

    /** The most followed first. */
    Accounts accounts() {
        Layout layout = slots.layout();
        List<Ranking> all = layout.owners().stream()
                .map(shard -> rankings.computeIfAbsent(shard, Ranking::new))
                .toList();
        all.forEach(Ranking::refreshIfDue);
        List<Iterable<Followed>> owned = new ArrayList<>();
        for (Ranking ranking : all) {
            List<Followed> found = ranking.latest();
            if (found != null) {
                owned.add(Iterables.filter(found, each -> layout.shardOf(each.user()) == ranking.shard));
            }
        }
        return new Accounts(
                Streams.stream(Iterables.mergeSorted(
                                owned,
                                Comparator.comparingLong(Followed::followers).reversed()))
                        .limit(KEPT)
                        .map(Followed::user)
                        .toList(),
                owned.size() < all.size());
    }

    /** One shard's part, which has one scan under way at most. */
    private final class Ranking {
        private final int shard;
        private volatile CompletableFuture<List<Followed>> scan = CompletableFuture.completedFuture(List.of());
        private volatile @Nullable List<Followed> last;
        private volatile long dueAt;
        private volatile long awaitedUntil;
        private long beganAt;

        Ranking(int shard) {
            this.shard = shard;
        }

        synchronized void refreshIfDue() {
            long now = System.currentTimeMillis();
            boolean isCleared = beganAt <= clearedAt.getAsLong();
            if (scan.isDone() && (isCleared || now >= dueAt)) {
                beganAt = now;
                dueAt = now + LEAST_REST_MS;
                awaitedUntil = now + (isCleared || last == null ? PATIENCE_MS : BRIEF_MS);
                scan = Futures.start(() -> {
                    List<Followed> found = source.mostFollowed(shard, KEPT);
                    long end = System.currentTimeMillis();
                    dueAt = end + Math.clamp(REST_FACTOR * (end - now), LEAST_REST_MS, MOST_REST_MS);
                    last = found;
                    return found;
                });
            }
        }

        @Nullable
        List<Followed> latest() {
            try {
                Futures.await(scan, Duration.ofMillis(awaitedUntil - System.currentTimeMillis()), "A scan");
            } catch (RefusedException e) {
                // The scan before stands in for one that failed or is late.
            }
            return last;
        }
    }
}
