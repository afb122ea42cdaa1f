package dev.relation.mysql.read;

import dev.relation.core.edge.Link;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.paging.Partition;
import dev.relation.core.store.Source;
import dev.relation.core.store.Store;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Counts;
import dev.relation.mysql.mapper.EdgeMapper;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers reads from the user's own shard. */
public record MySqlStore(Owners owners, EdgeMapper edges, Counter counter) implements Store {
    @Override
    public Source source() {
        return Source.MYSQL;
    }

    @Override
    public Optional<Page> page(long user, ListKind kind, PageRequest request) {
        return Optional.of(owners.read(user, Pool.READS, () -> edges.page(user, kind, request, Partition.WHOLE)));
    }

    @Override
    public List<Counts> counts(List<Long> users) {
        return counter.counts(users);
    }

    @Override
    public List<Relationship> relationships(long user, List<Long> others) {
        return owners.read(user, Pool.READS, () -> {
            Map<Long, Link> out = edges.links(user, Side.OUT, others);
            Map<Long, Link> in = edges.links(user, Side.IN, others);
            return others.stream()
                    .map(other -> Relationship.of(
                            other, out.getOrDefault(other, Link.NONE), in.getOrDefault(other, Link.NONE)))
                    .toList();
        });
    }
}
