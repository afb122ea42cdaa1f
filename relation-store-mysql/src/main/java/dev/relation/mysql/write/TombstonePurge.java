package dev.relation.mysql.write;

import static java.util.stream.Collectors.groupingBy;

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
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Deletes the rows of follows that ended long ago, from both tables. */
public final class TombstonePurge {
    private static final Duration REST = Duration.ofMillis(200);
    private static final Duration INSTANCE_MEMORY = Duration.ofHours(1);

    private final Shards shards;
    private final Mappers sql;
    private final Tables tables;
    private final Duration age;

    public TombstonePurge(Shards shards, Mappers sql, Tables tables, Duration age) {
        this.shards = shards;
        this.sql = sql;
        this.tables = tables;
        this.age = age;
    }

    public void run(int number) {
        Shard shard = shards.get(number);
        long now = System.currentTimeMillis();
        shard.run(Pool.BACKGROUND, () -> sql.lanes().forgetInstances(now - INSTANCE_MEMORY.toMillis()));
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
        expired.stream()
                .collect(groupingBy(row -> shards.of(row.toId())))
                .forEach((target, rows) -> delete(target, Side.IN, rows));
        if (!expired.isEmpty()) {
            delete(shard, Side.OUT, expired);
        }
    }

    /** By version, which spares a row that has been written again. */
    private void delete(Shard shard, Side side, List<EdgeRow> rows) {
        Tuples versions = Tuples.of(rows, row -> new long[] {row.fromId(), row.toId(), row.version()});
        shard.run(Pool.BACKGROUND, () -> sql.edges().deleteVersions(SideSql.of(side), versions));
    }
}
