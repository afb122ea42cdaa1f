package dev.relation.mysql.read;

import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Partition;
import dev.relation.core.store.Snapshots;
import dev.relation.mysql.mapper.ListSql;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what fills a cache, each in one transaction with its sequence number. */
public record MySqlSnapshots(Owners owners, Mappers sql) implements Snapshots {
    private static final Head UNKNOWN_USER = new Head(0, 0);

    @Override
    public Map<Long, Head> heads(Collection<Long> users, Side side) {
        Map<Long, Head> heads = HashMap.newHashMap(users.size());
        users.forEach(user -> heads.put(user, UNKNOWN_USER));
        owners.read(users, Pool.READS, ids -> sql.counts().heads(SideSql.of(side), ids))
                .forEach(row -> heads.put(row.userId(), new Head(row.sequence(), row.count())));
        return heads;
    }

    @Override
    public Prefix newest(long user, Side side, int limit) {
        ListSql list = ListSql.of(ListKind.follows(side));
        return owners.read(
                user,
                Pool.FILLS,
                () -> new Prefix(head(user, side), sql.edges().entries(list, user, Entry.TOP, limit, Partition.WHOLE)));
    }

    @Override
    public Links links(long user, Side side, Collection<Long> others) {
        return owners.read(
                user, Pool.FILLS, () -> new Links(head(user, side), sql.edges().links(user, side, others)));
    }

    private Head head(long user, Side side) {
        return heads(List.of(user), side).getOrDefault(user, UNKNOWN_USER);
    }
}
