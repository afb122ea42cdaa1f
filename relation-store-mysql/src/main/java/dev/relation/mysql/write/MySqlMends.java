package dev.relation.mysql.write;

import dev.relation.core.reconcile.restore.MendStore;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The tables {@code server_run} and {@code erased}, as mending sees them. */
public record MySqlMends(Shards shards, Mappers sql) implements MendStore {
    @Override
    public List<String> unmendedRuns(int shard) {
        return shards.get(shard).call(Pool.CONTROL, sql.lanes()::unmendedRuns);
    }

    @Override
    public void markMended(int shard, String run) {
        shards.get(shard).run(Pool.CONTROL, () -> sql.lanes().markMended(run));
    }

    @Override
    public List<Long> erasedAfter(int shard, long user, int limit) {
        return shards.get(shard).call(Pool.BACKGROUND, () -> sql.accounts().erasedAfter(user, limit));
    }

    @Override
    public Set<Long> erasedAmong(int shard, Collection<Long> users) {
        return shards.get(shard).call(Pool.BACKGROUND, () -> sql.accounts().erasedAmong(Tuples.ids(users)));
    }
}
