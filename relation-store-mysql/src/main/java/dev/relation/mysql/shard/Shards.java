package dev.relation.mysql.shard;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.count.Stats;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.ShardMapper;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The shards of one cluster, and this instance's copy of the slot map. Every shard stores the map too, and what it
 * stores decides what it owns. Whichever of the two turns out to be older is brought up to the other.
 */
public final class Shards implements SlotMap, AutoCloseable {
    private final String cluster;
    private final Mappers mappers;
    private final ShardMapper sql;
    private final BiFunction<Integer, String, Shard> open;
    private final List<Shard> all;
    private final Map<Integer, Long> confirmedAt = new ConcurrentHashMap<>();
    private volatile Layout layout;

    /** By {@link System#nanoTime}: until when no slot can change hands. */
    private volatile long steadyUntil = System.nanoTime();

    /** It gives {@code open} the number and the address of each shard that is added later. */
    public Shards(
            String cluster, Layout layout, List<Shard> all, Mappers mappers, BiFunction<Integer, String, Shard> open) {
        this.cluster = cluster;
        this.layout = layout;
        this.all = new CopyOnWriteArrayList<>(all);
        this.mappers = mappers;
        sql = mappers.shards();
        this.open = open;
    }

    public String cluster() {
        return cluster;
    }

    public Shard get(int number) {
        return all.get(number);
    }

    public List<Shard> all() {
        return layout.shards().stream().map(all::get).toList();
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public long confirmedAt(int shard) {
        return confirmedAt.getOrDefault(shard, 0L);
    }

    /** The source knows of a hand-over first, and the newcomer before it takes a write. */
    @Override
    public Layout settle() {
        for (Layout known = layout; !isSteady(known); known = layout) {
            try {
                compareWithEither(known.source(), known.newcomer());
            } catch (RefusedException e) {
                // Reads must outlive the shards, and no move begins without them.
                if (known.isMoving()) {
                    throw e;
                }
            }
            if (layout.version() == known.version()) {
                break;
            }
        }
        return layout;
    }

    /** Brings the shard and this instance up to the newer of their two layouts. */
    public void compare(Shard shard) {
        long asked = System.nanoTime();
        long now = System.currentTimeMillis();
        Layout known = layout;
        long stored = shard.call(Pool.CONTROL, () -> check(shard, sql.identity()));
        if (stored < known.version()) {
            store(shard, known, version -> version < known.version(), () -> {});
        } else if (!known.isMoving() && layout.version() == known.version()) {
            steadyUntil = asked + NOTICE.toNanos();
        }
        confirmedAt.merge(shard.number(), now, Math::max);
    }

    /** Gives the shard a layout if it has the expected version, with more in that transaction, and says whether it had. */
    @CanIgnoreReturnValue
    public boolean store(Shard shard, Layout next, LongPredicate expected, Runnable alongside) {
        boolean stored = shard.call(Pool.UPKEEP, () -> {
            // These two locks wait for the mirror's transactions and for the writers', and hold up the next ones.
            mappers.counts().lockTotals();
            if (!expected.test(check(shard, sql.lockIdentity()))) {
                return false;
            }
            Layout before = Layout.parse(sql.layout());
            if (!before.fits(shard.number(), next)) {
                throw RefusedException.unavailable(shard + " was restored to a time before slots moved");
            }
            if (next.slotsOf(shard.number()) > before.slotsOf(shard.number())) {
                mappers.moves().lockArrival();
                Stats arrived = mappers.moves().arrival().aside();
                mappers.counts().addToTotals(arrived);
                mappers.moves().setAside(Stats.ZERO.minus(arrived));
            }
            alongside.run();
            sql.saveLayout(next.version(), next.encode());
            return true;
        });
        if (stored) {
            adopt(next);
        }
        return stored;
    }

    /**
     * The shard's own layout, for a transaction on it that has read its identity.
     *
     * @throws RefusedException if another server has taken the shard's address
     */
    @CanIgnoreReturnValue
    public Layout layoutOf(Shard shard, ShardMapper.@Nullable Identity found) {
        long version = check(shard, found);
        Layout known = layout;
        return version == known.version() ? known : Layout.parse(sql.layout());
    }

    /** Whether the shard still owns all that {@code known} gives it. Call it inside a call to that shard. */
    boolean stillOwns(Shard shard, Layout known) {
        return isSteady(known) || check(shard, sql.identity()) <= known.version();
    }

    /** The layout is read last, since the deadline may be one that a newer layout set. */
    private boolean isSteady(Layout known) {
        return !known.isMoving() && System.nanoTime() - steadyUntil < 0 && layout.version() == known.version();
    }

    private void compareWithEither(int first, int second) {
        try {
            compare(get(first));
        } catch (RefusedException e) {
            compare(get(second));
        }
    }

    /** The version that the shard stores, which this instance then knows at least. */
    private long check(Shard shard, ShardMapper.@Nullable Identity found) {
        if (found == null || !found.cluster().equals(cluster) || found.shard() != shard.number()) {
            throw RefusedException.unavailable("The server at the address of " + shard + " is not that shard");
        }
        if (found.version() > layout.version()) {
            adopt(Layout.parse(sql.layout()));
        }
        return found.version();
    }

    private synchronized void adopt(Layout next) {
        if (next.version() > layout.version()) {
            for (int number = all.size(); number < next.addresses().size(); number++) {
                all.add(open.apply(number, next.addresses().get(number)));
            }
            layout = next;
        }
    }

    @Override
    public void close() {
        all.parallelStream().forEach(Shard::close);
    }
}
