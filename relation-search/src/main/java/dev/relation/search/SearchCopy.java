package dev.relation.search;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.reconcile.Outlet;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.search.People;
import java.util.Optional;
import java.util.stream.Stream;

/** The index as a copy of the truth. */
final class SearchCopy implements Outlet {
    private final Index index;
    private final SlotMap slots;
    private final People people;
    private final Documents documents;

    SearchCopy(Index index, SlotMap slots, People people) {
        this.index = index;
        this.slots = slots;
        this.people = people;
        documents = new Documents(index, people);
    }

    @Override
    public Copy copy() {
        return Copy.SEARCH;
    }

    @Override
    public Replica replica(int source) {
        return new SearchReplica(LaneId.of(Copy.SEARCH, source), index, documents, people);
    }

    @Override
    public void rebuild(int source, Position.Rebuilding marker, Layout layout) {
        Replica replica = replica(source);
        documents.refresh();
        Stream.concat(documents.extras(user -> layout.shardOf(user) == source), people.all(source, layout))
                .forEach(users -> {
                    if (!replica.position().equals(Optional.of(marker))) {
                        throw new FencedException(replica.lane());
                    }
                    documents.copy(users);
                });
        documents.refresh();
    }

    @Override
    public Optional<Audit<?>> audit() {
        return Optional.of(new SearchAudit(slots, documents, people));
    }
}
