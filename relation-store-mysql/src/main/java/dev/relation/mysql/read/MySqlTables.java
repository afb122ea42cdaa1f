package dev.relation.mysql.read;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.paging.Partition;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.store.Tables;
import dev.relation.mysql.mapper.EdgeMapper;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks over the two edge tables. */
public final class MySqlTables implements Tables {
    private final Shards shards;
    private final EdgeMapper edges;

    public MySqlTables(Shards shards, EdgeMapper edges) {
        this.shards = shards;
        this.edges = edges;
    }

    @Override
    public EdgeTable table(Side side, List<Integer> scanned) {
        return new EdgeTable() {
            @Override
            public List<Edge> scan(@Nullable Pair after, int limit) {
                int from = after == null ? 0 : scanned.indexOf(shards.slots().shardOf(after.owner(side)));
                List<Edge> found = edgesAfter(scanned.get(from), side, after, limit);
                for (int next = from + 1; found.isEmpty() && next < scanned.size(); next++) {
                    found = edgesAfter(scanned.get(next), side, null, limit);
                }
                return found;
            }

            @Override
            public Map<Pair, Edge> find(Collection<Pair> pairs) {
                Map<Pair, Edge> found = HashMap.newHashMap(pairs.size());
                shards.split(pairs, side)
                        .forEach((shard, ofShard) ->
                                found.putAll(shard.call(Pool.BACKGROUND, () -> edges.find(side, ofShard))));
                return found;
            }
        };
    }

    private List<Edge> edgesAfter(int shard, Side side, @Nullable Pair after, int limit) {
        return shards.get(shard).call(Pool.BACKGROUND, () -> edges.scan(side, after, limit));
    }

    @Override
    public List<Long> others(long user, Side side, long after, int limit) {
        return shards.of(user).call(Pool.BACKGROUND, () -> edges.others(SideSql.of(side), user, after, limit));
    }

    @Override
    public Page stream(long user, ListKind kind, PageRequest request, Partition partition) {
        return shards.of(user).call(Pool.STREAMS, () -> edges.page(user, kind, request, partition));
    }
}
