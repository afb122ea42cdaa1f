package dev.relation.mysql.setup;

import dev.relation.core.shard.Layout;
import dev.relation.mysql.mapper.ShardMapper;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes new servers into a cluster, and refuses servers that are not the shards of the one that exists. */
record Membership(ShardMapper sql) {
    private static final String LIST_THEM =
            "List the shards once each in relation.mysql.urls, in the order of their numbers.";

    /** The newest layout that any of these stores. It is stored last, so there is none while a cluster is being made. */
    Optional<Layout> stored(List<Shard> shards) {
        return shards.stream()
                .flatMap(shard -> shard.call(Pool.BACKGROUND, sql::anyLayout).stream())
                .map(Layout::parse)
                .max(Comparator.comparingLong(Layout::version));
    }

    /** Checks that these are the layout's shards, or makes them so if it is new, and gives the cluster's name. */
    String establish(List<Shard> shards, Layout layout, boolean isNew) {
        if (layout.shards().size() != shards.size()) {
            throw new SetupException(
                    "The data is on %d shards, but relation.mysql.urls names %d."
                            .formatted(layout.shards().size(), shards.size()),
                    LIST_THEM + " Add a new one with `relation shards add`.");
        }
        String cluster = identify(shards.getFirst(), UUID.randomUUID().toString(), isNew);
        for (Shard shard : shards) {
            if (!identify(shard, cluster, isNew).equals(cluster)) {
                throw new SetupException(
                        "%s (%s) belongs to another cluster than mysql-0.".formatted(shard, shard.login()), LIST_THEM);
            }
            requireFit(shard, layout);
        }
        shards.forEach(shard -> start(shard, layout));
        return cluster;
    }

    /** Makes an empty server the next shard, as yet with no slot. */
    void admit(Shard shard, String cluster, Layout layout) {
        ShardMapper.Identity found = claim(shard, cluster);
        if (found == null || !found.cluster().equals(cluster) || found.shard() != shard.number()) {
            throw new SetupException(
                    "%s is a shard already, of this cluster or of another.".formatted(shard.login()),
                    "Give an empty database.");
        }
        start(shard, layout);
    }

    private void requireFit(Shard shard, Layout layout) {
        if (!stored(List.of(shard)).orElse(layout).fits(shard.number(), layout)) {
            throw new SetupException(
                    "%s (%s) was restored to a time before slots moved.".formatted(shard, shard.login()),
                    "Restore it from a later backup, replay its binlog, or restore every shard to before the move.");
        }
    }

    private void start(Shard shard, Layout layout) {
        shard.run(Pool.BACKGROUND, () -> sql.startLayout(layout.version(), layout.encode()));
    }

    private ShardMapper.@Nullable Identity claim(Shard shard, String cluster) {
        shard.run(Pool.BACKGROUND, () -> sql.claim(cluster, shard.number()));
        return identity(shard);
    }

    private ShardMapper.@Nullable Identity identity(Shard shard) {
        return shard.<ShardMapper.@Nullable Identity>call(Pool.BACKGROUND, sql::identity);
    }

    /** The cluster that the server belongs to, which is the one offered if it may be new and is. */
    private String identify(Shard shard, String offered, boolean mayBeNew) {
        ShardMapper.Identity found = mayBeNew ? claim(shard, offered) : identity(shard);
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
