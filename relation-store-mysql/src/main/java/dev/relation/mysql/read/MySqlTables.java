package dev.relation.mysql.read;

import com.google.common.collect.Maps;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Chunks;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.paging.Partition;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.store.Tables;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks over the two edge tables. */
public record MySqlTables(Shards shards, Owners owners, Mappers sql) implements Tables {
    @Override
    public EdgeTable table(Side side, List<Integer> scanned) {
        Layout layout = shards.layout();
        return new EdgeTable() {
            @Override
            public List<Edge> scan(@Nullable Pair after, int limit) {
                int from = after == null ? 0 : scanned.indexOf(layout.shardOf(after.owner(side)));
                List<Edge> found = ownEdges(layout, scanned.get(from), side, after, limit);
                for (int next = from + 1; found.isEmpty() && next < scanned.size(); next++) {
                    found = ownEdges(layout, scanned.get(next), side, null, limit);
                }
                if (!shards.settle().hasSameOwners(layout)) {
                    throw RefusedException.unavailable("Slots changed hands during the scan");
                }
                return found;
            }

            @Override
            public Map<Pair, Edge> find(Collection<Pair> pairs) {
                List<Edge> found = owners.read(
                        pairs,
                        pair -> pair.owner(side),
                        Pool.BACKGROUND,
                        some -> sql.edges().find(side, some).values());
                return Maps.uniqueIndex(found, Edge::pair);
            }
        };
    }

    /** While slots move, a shard also has rows that have yet to become its own, or that were. */
    private List<Edge> ownEdges(Layout layout, int shard, Side side, @Nullable Pair after, int limit) {
        return Chunks.<Edge>walk(last -> shards.get(shard)
                        .call(Pool.BACKGROUND, () -> sql.edges().scan(side, last == null ? after : last.pair(), limit)))
                .map(rows -> rows.stream()
                        .filter(edge -> layout.shardOf(edge.pair().owner(side)) == shard)
                        .toList())
                .filter(rows -> !rows.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    @Override
    public List<Long> others(long user, Side side, long after, int limit) {
        return owners.read(user, Pool.BACKGROUND, () -> sql.edges().others(SideSql.of(side), user, after, limit));
    }

    @Override
    public Page stream(long user, ListKind kind, PageRequest request, Partition partition) {
        return owners.read(user, Pool.STREAMS, () -> sql.edges().page(user, kind, request, partition));
    }
}
