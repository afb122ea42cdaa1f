package dev.relation.mysql.lane;

import static dev.relation.mysql.mapper.Tuples.bit;

import dev.relation.core.count.CountLedger;
import dev.relation.core.count.Stats;
import dev.relation.core.count.Tally;
import dev.relation.mysql.mapper.CountMapper;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.Collection;
import java.util.List;

/** The counter service's tables. */
public final class MySqlCountLedger implements CountLedger {
    private final Shards shards;
    private final Mappers sql;

    public MySqlCountLedger(Shards shards, Mappers sql) {
        this.shards = shards;
        this.sql = sql;
    }

    @Override
    public List<Tally> tallies(Collection<Long> users) {
        return shardOf(users).call(Pool.READS, () -> sql.counts().tallies(Tuples.idRows(users)));
    }

    @Override
    public void save(List<Tally> tallies, Stats added) {
        sql.counts().save(Tuples.of(tallies, tally ->
                new long[] {tally.userId(), tally.followers(), tally.sequence(), bit(tally.followsAnyone())}));
        sql.counts().addToTotals(added);
    }

    @Override
    public void whileLocked(int shard, Runnable work) {
        shards.get(shard).run(Pool.MIRROR, () -> {
            sql.counts().lockTotals();
            work.run();
        });
    }

    @Override
    public Stats totals(int shard) {
        return shards.get(shard).call(Pool.READS, sql.counts()::totals);
    }

    @Override
    public Stats excess(int shard) {
        return shards.get(shard).call(Pool.BACKGROUND, sql.counts()::excess);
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
        return shardOf(users).call(Pool.BACKGROUND, () -> sql.counts().recount(Tuples.idRows(users))).stream()
                .map(CountMapper.RecountRow::toRecount)
                .toList();
    }

    @Override
    public void recountAccount(long user) {
        shards.of(user).run(Pool.WRITES, () -> {
            // Takes the lock, whether or not the account exists.
            sql.accounts().create(Tuples.ids(List.of(user)));
            sql.accounts().recount(user);
        });
    }

    private Shard shardOf(Collection<Long> users) {
        return shards.of(users.iterator().next());
    }
}
