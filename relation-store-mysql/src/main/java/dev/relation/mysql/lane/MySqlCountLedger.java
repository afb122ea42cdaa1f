package dev.relation.mysql.lane;

import static dev.relation.mysql.mapper.Tuples.bit;

import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.count.Tally;
import dev.relation.mysql.mapper.CountMapper;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Row;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The counter service's tables. */
public record MySqlCountLedger(Shards shards, Owners owners, Mappers sql) implements CountLedger {
    @Override
    public List<Tally> tallies(Collection<Long> users) {
        return owners.read(users, user -> user, Pool.READS, some -> sql.counts().tallies(Tuples.idRows(some)));
    }

    @Override
    public void save(List<Tally> tallies, Stats added) {
        Layout layout = shards.layout();
        if (!tallies.stream()
                .allMatch(tally -> shards.get(layout.shardOf(tally.userId())).isEntered())) {
            throw RefusedException.unavailable("Slots have just changed hands");
        }
        sql.counts().save(Tuples.of(tallies, tally ->
                new long[] {tally.userId(), tally.followers(), tally.sequence(), bit(tally.followsAnyone())}));
        sql.counts().addToTotals(added);
        owners.note(
                shards.get(layout.shardOf(tallies.getFirst().userId())),
                layout,
                tallies.stream().map(tally -> Row.of(tally.userId())));
    }

    @Override
    public void whileLocked(int number, Runnable work) {
        Shard shard = shards.get(number);
        shard.run(Pool.MIRROR, () -> {
            sql.counts().lockTotals();
            if (shards.layoutOf(shard, sql.shards().identity()).holdsMirror(number)) {
                throw RefusedException.unavailable("Slots are changing hands");
            }
            work.run();
        });
    }

    /** They change as slots do, so they are read again until the shard has this instance's layout. */
    @Override
    public Stats totals(int number) {
        Shard shard = shards.get(number);
        while (true) {
            Optional<Stats> totals = shard.call(
                    Pool.READS, () -> sql.counts().totals(shards.layout().version()));
            if (totals.isPresent()) {
                return totals.get();
            }
            shards.compare(shard);
        }
    }

    @Override
    public Stats excess(int shard) {
        Layout layout = shards.settle();
        Stats excess = layout.isMoving() ? Stats.ZERO : shards.get(shard).call(Pool.BACKGROUND, sql.counts()::excess);
        return shards.settle().version() == layout.version() ? excess : Stats.ZERO;
    }

    @Override
    public void addToTotals(int shard, Stats added) {
        shards.get(shard).run(Pool.MIRROR, () -> sql.counts().addToTotals(added));
    }

    @Override
    public List<Long> users(int shard, long after, int limit) {
        return shards.get(shard).call(Pool.BACKGROUND, () -> sql.counts().users(after, limit));
    }

    @Override
    public List<Recount> recount(Collection<Long> users) {
        return owners
                .read(users, user -> user, Pool.BACKGROUND, some -> sql.counts().recount(Tuples.idRows(some)))
                .stream()
                .map(CountMapper.RecountRow::toRecount)
                .toList();
    }

    @Override
    public void recountAccount(long user) {
        owners.write(List.of(user), Row::of, Pool.WRITES, _ -> {
            // Takes the lock, whether or not the account exists.
            sql.accounts().create(Tuples.ids(List.of(user)));
            sql.accounts().recount(user);
        });
    }
}
