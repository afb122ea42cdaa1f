package dev.relation.mysql.shard;

import static java.util.stream.Collectors.groupingBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.Token;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.ShardMapper;
import dev.relation.mysql.mapper.Tuples;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes work to the shards that own its users, and follows a slot that moves meanwhile. */
public final class Owners {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration RETRY = Duration.ofMillis(5);

    private final Shards shards;
    private final Mappers sql;

    public Owners(Shards shards, Mappers sql) {
        this.shards = shards;
        this.sql = sql;
    }

    public <T> T read(long user, Pool pool, Supplier<T> query) {
        return read(List.of(user), each -> each, pool, _ -> List.of(query.get()))
                .getFirst();
    }

    /** The rows that each shard gives for the ids of its own users. */
    public <T> List<T> read(Collection<Long> users, Pool pool, Function<Tuples, Collection<T>> query) {
        return read(users, user -> user, pool, some -> query.apply(Tuples.ids(some)));
    }

    /** The rows that each shard gives for its own items. Each shard is checked after it was read, to be their owner. */
    public <I, T> List<T> read(
            Collection<I> items, ToLongFunction<I> user, Pool pool, Function<List<I>, Collection<T>> query) {
        Layout layout = shards.layout();
        List<T> rows = new ArrayList<>();
        split(items, user, layout).forEach((shard, some) -> {
            // A transaction that is under way has made sure of its users.
            boolean isSure = shard.isEntered();
            Optional<Collection<T>> owned = shard.call(
                    pool, () -> Optional.of(query.apply(some)).filter(_ -> isSure || shards.stillOwns(shard, layout)));
            rows.addAll(owned.orElseGet(() -> read(some, user, pool, query)));
        });
        return rows;
    }

    /** Runs the work in a transaction on each shard that has some of the items. It waits for a slot that is paused. */
    @CanIgnoreReturnValue
    public <I> Token write(Collection<I> items, Function<I, Row> row, Pool pool, Consumer<List<I>> work) {
        return write(items, row, pool, sql.shards()::shareIdentity, work);
    }

    /** The same, with no other write under way on the shard. */
    @CanIgnoreReturnValue
    public <I> Token writeAlone(Collection<I> items, Function<I, Row> row, Consumer<List<I>> work) {
        return write(items, row, Pool.WRITES, sql.shards()::lockIdentity, work);
    }

    /** Every transaction that changes a user's rows calls this, so that a move copies them again. */
    public void note(Shard shard, Layout layout, Stream<Row> changed) {
        if (layout.isMoving() && layout.source() == shard.number()) {
            List<Row> leaving = changed.filter(row -> layout.isLeaving(row.user()))
                    .distinct()
                    .toList();
            if (!leaving.isEmpty()) {
                sql.moves().note(Row.keys(leaving));
            }
        }
    }

    private <I> Token write(
            Collection<I> items,
            Function<I, Row> row,
            Pool pool,
            Supplier<ShardMapper.@Nullable Identity> lock,
            Consumer<List<I>> work) {
        long start = System.nanoTime();
        Token token = Token.NONE;
        for (Collection<I> open = items; ; LockSupport.parkNanos(RETRY.toNanos())) {
            List<I> left = new ArrayList<>();
            for (var share :
                    split(open, item -> row.apply(item).user(), shards.layout()).entrySet()) {
                Shard shard = share.getKey();
                token = token.and(shard.commit(pool, () -> {
                    Layout layout = shards.layoutOf(shard, lock.get());
                    List<I> taken = new ArrayList<>();
                    for (I item : share.getValue()) {
                        if (layout.takesWrites(shard.number(), row.apply(item).user())) {
                            taken.add(item);
                        } else {
                            left.add(item);
                        }
                    }
                    if (!taken.isEmpty()) {
                        work.accept(taken);
                        note(shard, layout, taken.stream().map(row));
                    }
                }));
            }
            if (left.isEmpty()) {
                return token;
            }
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw RefusedException.unavailable("The account is moving to another shard");
            }
            open = left;
        }
    }

    private <I> Map<Shard, List<I>> split(Collection<I> items, ToLongFunction<I> user, Layout layout) {
        return items.stream().collect(groupingBy(item -> shards.get(layout.shardOf(user.applyAsLong(item)))));
    }
}
