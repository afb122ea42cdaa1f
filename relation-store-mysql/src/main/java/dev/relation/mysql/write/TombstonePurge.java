package dev.relation.mysql.write;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Chunks;
import dev.relation.core.store.Tables;
import dev.relation.mysql.mapper.EdgeRow;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Row;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Deletes the rows of follows that ended long ago, from both tables. */
public record TombstonePurge(Shards shards, Owners owners, Mappers sql, Tables tables, Duration age) {
    private static final Duration REST = Duration.ofMillis(200);
    private static final Duration INSTANCE_MEMORY = Duration.ofHours(1);

    public void run(int number) {
        Shard shard = shards.get(number);
        long now = System.currentTimeMillis();
        shard.run(Pool.BACKGROUND, () -> sql.lanes().forgetInstances(now - INSTANCE_MEMORY.toMillis()));
        shard.run(Pool.BACKGROUND, () -> sql.lanes().forgetLeases());
        tables.table(Side.OUT, List.of(number)).walk().forEach(edges -> {
            List<Pair> ended = edges.stream()
                    .filter(edge -> edge.link().equals(Link.NONE))
                    .map(Edge::pair)
                    .toList();
            Lists.partition(ended, Chunks.SIZE).forEach(pairs -> purge(shard, pairs, now - age.toMillis()));
            LockSupport.parkNanos(REST.toNanos());
        });
    }

    private void purge(Shard shard, List<Pair> pairs, long before) {
        List<EdgeRow> expired =
                shard.call(Pool.BACKGROUND, () -> sql.edges().expired(Tuples.keys(pairs, Side.OUT), before));
        // The mirror goes first, since only the truth says what has expired.
        delete(Side.IN, expired);
        delete(Side.OUT, expired);
    }

    /** By version, which spares a row that has been written again. */
    private void delete(Side side, List<EdgeRow> rows) {
        owners.write(
                rows,
                row -> Row.of(new Pair(row.fromId(), row.toId()), side),
                Pool.UPKEEP,
                some -> sql.edges().deleteVersions(SideSql.of(side), Tuples.of(some, row ->
                        new long[] {row.fromId(), row.toId(), row.version()})));
    }
}
