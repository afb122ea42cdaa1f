package dev.relation.mysql.read;

import static java.util.stream.Collectors.toSet;

import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.suggest.Prospects;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The lookups and the scan behind suggestions. */
public final class MySqlProspects implements Prospects {
    private final Shards shards;
    private final Owners owners;
    private final Mappers sql;

    public MySqlProspects(Shards shards, Owners owners, Mappers sql) {
        this.shards = shards;
        this.owners = owners;
        this.sql = sql;
    }

    @Override
    public Map<Long, Link> links(long user, List<Long> others) {
        return owners.read(user, Pool.SUGGESTIONS, () -> sql.edges().links(user, Side.OUT, others));
    }

    @Override
    public Set<Long> closedTo(long user, List<Long> others, boolean areFollowed) {
        return owners
                .read(
                        others,
                        other -> other,
                        Pool.SUGGESTIONS,
                        some -> sql.accounts().closedTo(user, Tuples.ids(some), areFollowed))
                .stream()
                .flatMap(Set::stream)
                .collect(toSet());
    }

    /** Past the breaker, which a long scan would keep from closing. */
    @Override
    public List<Followed> mostFollowed(int shard, int limit) {
        try {
            return shards.get(shard)
                    .unguarded(Pool.BACKGROUND, () -> sql.counts().mostFollowed(limit));
        } catch (RuntimeException e) {
            throw RefusedException.unavailable(shards.get(shard) + " could not be scanned", e);
        }
    }
}
