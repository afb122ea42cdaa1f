package dev.relation.core.read;

import dev.relation.core.edge.Half;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.read.memory.Visit;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Store;
import dev.relation.core.store.count.Counts;
import java.util.List;
import java.util.Optional;

/** A question that one store answers in one call. Equal reads share a place in the local cache. */
sealed interface Read<T> {
    /** One side of the users of one shard: the unit in which a store is ahead or behind. */
    record Part(int shard, Side side) {}

    /** The users whose own recent writes the answer should show. */
    List<Long> users();

    List<Part> parts(SlotMap slots);

    /** Whether the caches keep what this asks for. */
    default boolean isCached() {
        return true;
    }

    /** The answer, or nothing if the store does not keep it. */
    Optional<T> from(Store store);

    Optional<T> from(Visit visit);

    /** About how much memory the read and its answer take. */
    int bytes();

    private static List<Part> bothSides(SlotMap slots, long user) {
        int shard = slots.shardOf(user);
        return List.of(new Part(shard, Side.OUT), new Part(shard, Side.IN));
    }

    record OfList(long user, ListKind kind, PageRequest request) implements Read<Page> {
        @Override
        public List<Long> users() {
            return List.of(user);
        }

        @Override
        public List<Part> parts(SlotMap slots) {
            return List.of(new Part(slots.shardOf(user), kind.side()));
        }

        @Override
        public boolean isCached() {
            return kind.isFollows();
        }

        @Override
        public Optional<Page> from(Store store) {
            return store.page(user, kind, request);
        }

        @Override
        public Optional<Page> from(Visit visit) {
            return visit.page(new Half(user, kind.side()), request);
        }

        @Override
        public int bytes() {
            return 16 * request.limit();
        }
    }

    /** The users share a shard, unless some have just moved. */
    record OfCounts(List<Long> users) implements Read<List<Counts>> {
        @Override
        public List<Part> parts(SlotMap slots) {
            return users.size() == 1
                    ? bothSides(slots, users.getFirst())
                    : users.stream()
                            .flatMap(user -> bothSides(slots, user).stream())
                            .distinct()
                            .toList();
        }

        @Override
        public Optional<List<Counts>> from(Store store) {
            return Optional.of(store.counts(users));
        }

        @Override
        public Optional<List<Counts>> from(Visit visit) {
            return visit.counts(users);
        }

        @Override
        public int bytes() {
            return 72 * users.size();
        }
    }

    record OfRelationships(long user, List<Long> others) implements Read<List<Relationship>> {
        @Override
        public List<Long> users() {
            return List.of(user);
        }

        @Override
        public List<Part> parts(SlotMap slots) {
            return bothSides(slots, user);
        }

        @Override
        public Optional<List<Relationship>> from(Store store) {
            return Optional.of(store.relationships(user, others));
        }

        @Override
        public Optional<List<Relationship>> from(Visit visit) {
            return visit.relationships(user, others);
        }

        @Override
        public int bytes() {
            return 64 * others.size();
        }
    }

    record OfIntersection(long user, long other, Side sideOfOther, PageRequest request) implements Read<Page> {
        @Override
        public List<Long> users() {
            return List.of(user, other);
        }

        @Override
        public List<Part> parts(SlotMap slots) {
            return List.of(new Part(slots.shardOf(user), Side.OUT), new Part(slots.shardOf(other), sideOfOther));
        }

        @Override
        public Optional<Page> from(Store store) {
            return store instanceof Graph graph
                    ? Optional.of(graph.intersection(user, other, sideOfOther, request))
                    : Optional.empty();
        }

        @Override
        public Optional<Page> from(Visit visit) {
            return visit.intersection(user, new Half(other, sideOfOther), request);
        }

        @Override
        public int bytes() {
            return 16 * request.limit();
        }
    }
}
