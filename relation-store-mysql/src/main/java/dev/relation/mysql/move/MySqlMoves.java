package dev.relation.mysql.move;

import static java.util.stream.Collectors.toSet;

import dev.relation.core.consistency.Token;
import dev.relation.core.paging.Chunks;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.move.MoveStore;
import dev.relation.core.store.count.Stats;
import dev.relation.core.write.receipt.Receipts;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.MoveMapper;
import dev.relation.mysql.mapper.MovedTable;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.setup.Setup;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The steps of a move, on MySQL. */
public final class MySqlMoves implements MoveStore {
    private static final int DELETED_AT_ONCE = 2000;

    private final Shards shards;
    private final Setup setup;
    private final Mappers sql;
    private final RowCopier copier;

    public MySqlMoves(Shards shards, Setup setup, Mappers sql) {
        this.shards = shards;
        this.setup = setup;
        this.sql = sql;
        copier = new RowCopier(shards, sql);
    }

    @Override
    public String address(String url) {
        return setup.address(url);
    }

    @Override
    public void admit(String address, Layout layout) {
        setup.admit(address, shards.cluster(), layout);
    }

    @Override
    public void replace(Layout from, Layout to) {
        Stats leaving = to.hasSameOwners(from) ? Stats.ZERO : arrival(from).aside();
        if (!shards.store(
                shards.get(from.source()),
                to,
                version -> version == from.version(),
                () -> sql.counts().addToTotals(Stats.ZERO.minus(leaving)))) {
            throw RefusedException.unavailable("The slot map has changed meanwhile");
        }
    }

    @Override
    public void publish(List<Integer> numbers) {
        numbers.forEach(number -> shards.compare(shards.get(number)));
    }

    @Override
    public OptionalInt copyMore(Layout layout) {
        return copier.copyMore(layout);
    }

    @Override
    public boolean catchUp(Layout layout) {
        return copier.catchUp(layout);
    }

    @Override
    public void requireOfCopies(Token drained) {
        drained.points()
                .forEach(point -> shards.get(point.shard())
                        .run(Pool.CONTROL, () -> sql.lanes().requireOfGraph(point.toString())));
    }

    @Override
    public void bequeath(Layout layout, Token last) {
        List<Receipts> given = shards.get(layout.source()).call(Pool.CONTROL, sql.receipts()::all);
        shards.get(layout.newcomer()).run(Pool.WRITES, () -> {
            Map<Long, Receipts> own =
                    sql.receipts().lock(given.stream().map(Receipts::log).collect(toSet()));
            given.forEach(
                    receipts -> Objects.requireNonNull(own.get(receipts.log())).inherit(receipts));
            sql.receipts().save(own.values());
            sql.lanes().inherit(layout.source(), last.points().getFirst().toString(), System.currentTimeMillis());
        });
    }

    @Override
    public void deleteStrays(int number, Layout layout, IntConsumer afterStep) {
        Shard shard = shards.get(number);
        for (MovedTable table : EnumSet.complementOf(EnumSet.of(MovedTable.ERASED))) {
            Chunks.<Long>walk(last -> usersAfter(shard, table, last))
                    .map(users -> users.stream()
                            .filter(user -> layout.shardOf(user) != number)
                            .toList())
                    .forEach(strays -> delete(shard, table, strays, afterStep));
        }
    }

    @Override
    public long rowsCopied(Layout layout) {
        return arrival(layout).copied();
    }

    private List<Long> usersAfter(Shard shard, MovedTable table, @Nullable Long last) {
        if (Objects.equals(last, Long.MAX_VALUE)) {
            return List.of();
        }
        return shard.call(Pool.UPKEEP, () -> sql.moves().users(table, last == null ? 0 : last + 1, Chunks.SIZE));
    }

    private void delete(Shard shard, MovedTable table, List<Long> users, IntConsumer afterStep) {
        int deleted;
        do {
            deleted = users.isEmpty()
                    ? 0
                    : shard.call(
                            Pool.UPKEEP, () -> sql.moves().deleteOfUsers(table, Tuples.ids(users), DELETED_AT_ONCE));
            afterStep.accept(deleted);
        } while (deleted == DELETED_AT_ONCE);
    }

    private MoveMapper.Arrival arrival(Layout layout) {
        return shards.get(layout.newcomer()).call(Pool.CONTROL, sql.moves()::arrival);
    }
}
