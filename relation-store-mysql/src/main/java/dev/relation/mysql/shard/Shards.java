package dev.relation.mysql.shard;

import static java.util.stream.Collectors.groupingBy;

import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.mysql.mapper.ShardMapper;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shards of one cluster, and which of them holds whom. */
public record Shards(String cluster, SlotMap slots, List<Shard> all) implements AutoCloseable {
    public Shard get(int number) {
        return all.get(number);
    }

    public Shard of(long user) {
        return all.get(slots.shardOf(user));
    }

    /** The pairs by the shard that has their row on the given side. */
    public Map<Shard, List<Pair>> split(Collection<Pair> pairs, Side side) {
        return pairs.stream().collect(groupingBy(pair -> of(pair.owner(side))));
    }

    /** Refuses to go on if another server has taken the shard's address. */
    public void confirm(Shard shard, ShardMapper.@Nullable Identity found) {
        if (!new ShardMapper.Identity(cluster, shard.number()).equals(found)) {
            throw RefusedException.unavailable("The server at the address of " + shard + " is not that shard");
        }
    }

    @Override
    public void close() {
        all.parallelStream().forEach(Shard::close);
    }
}
