package dev.relation.mysql.read;

import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.read.suggest.Prospects;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The lookups and the scan behind suggestions. */
public record MySqlProspects(Shards shards, Owners owners, Mappers sql) implements Prospects {
    @Override
    public Map<Long, Link> links(long user, List<Long> others) {
        return owners.read(user, Pool.SUGGESTIONS, () -> sql.edges().links(user, Side.OUT, others));
    }

    @Override
    public Set<Long> closedTo(long user, List<Long> others, boolean areFollowed) {
        return Set.copyOf(
                owners.read(others, Pool.SUGGESTIONS, ids -> sql.accounts().closedTo(user, ids, areFollowed)));
    }

    @Override
    public List<Followed> mostFollowed(int shard, int limit) {
        return shards.get(shard)
                .callAtLength(Pool.BACKGROUND, () -> sql.counts().mostFollowed(limit));
    }
}
