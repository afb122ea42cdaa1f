package dev.relation.mysql.setup;

import dev.relation.core.shard.SlotMap;
import dev.relation.mysql.mapper.ShardMapper;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes new servers into a cluster, and refuses servers that are not the shards of the one that exists. */
final class Membership {
    private static final String LIST_THEM =
            "List every shard once in relation.mysql.urls, in the order of their numbers.";

    private final List<Shard> shards;
    private final ShardMapper sql;

    Membership(List<Shard> shards, ShardMapper sql) {
        this.shards = shards;
        this.sql = sql;
    }

    /** The slots are stored last, so a server without an identity is new only while no shard has them. */
    Shards establish() {
        Optional<SlotMap> stored = shards.stream()
                .map(shard -> shard.call(Pool.BACKGROUND, sql::slots))
                .filter(slots -> !slots.isEmpty())
                .map(SlotMap::new)
                .findFirst();
        SlotMap slots = stored.orElseGet(() -> SlotMap.even(shards.size()));
        if (slots.shards().size() != shards.size()) {
            throw new SetupException(
                    "The data is on %d shards, but relation.mysql.urls names %d."
                            .formatted(slots.shards().size(), shards.size()),
                    LIST_THEM);
        }
        String cluster = identify(shards.getFirst(), UUID.randomUUID().toString(), stored.isEmpty());
        for (Shard shard : shards) {
            if (!identify(shard, cluster, stored.isEmpty()).equals(cluster)) {
                throw new SetupException(
                        "%s (%s) belongs to another cluster than mysql-0.".formatted(shard, shard.login()), LIST_THEM);
            }
        }
        List<Integer> shardOfSlot = slots.toList();
        Tuples rows = Tuples.of(
                IntStream.range(0, SlotMap.SLOTS).boxed().toList(), slot -> new long[] {slot, shardOfSlot.get(slot)});
        shards.forEach(shard -> shard.run(Pool.BACKGROUND, () -> sql.saveSlots(rows)));
        return new Shards(cluster, slots, shards);
    }

    /** The cluster that the server belongs to, which is the one offered if it may be new and is. */
    private String identify(Shard shard, String offered, boolean mayBeNew) {
        if (mayBeNew) {
            shard.run(Pool.BACKGROUND, () -> sql.claim(new ShardMapper.Identity(offered, shard.number())));
        }
        ShardMapper.Identity found = shard.<ShardMapper.@Nullable Identity>call(Pool.BACKGROUND, sql::identity);
        if (found == null) {
            throw new SetupException(
                    "%s (%s) is empty, but the other shards have data.".formatted(shard, shard.login()),
                    "Point its URL at the server that holds this shard, or restore the shard from a backup.");
        }
        if (found.shard() != shard.number()) {
            throw new SetupException(
                    "The server given as %s (%s) holds shard %d.".formatted(shard, shard.login(), found.shard()),
                    LIST_THEM);
        }
        return found.cluster();
    }
}
