package dev.relation.core.read;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The reads of the graph, from memory or else through the local cache and the router. It does not ask who is reading. */
public final class GraphReader {
    /** The most ids in one read of counts or relationships. */
    public static final int MAX_IDS = 500;

    /** Longer than the deadlines of all the stores that a read may try. */
    private static final Duration PART_PATIENCE = Duration.ofSeconds(20);

    private final SlotMap slots;
    private final MemoryRoute memory;
    private final Router router;
    private final LocalCache cache;
    private final RecentWriters writers;

    public GraphReader(SlotMap slots, MemoryRoute memory, Router router, LocalCache cache, RecentWriters writers) {
        this.slots = slots;
        this.memory = memory;
        this.router = router;
        this.cache = cache;
        this.writers = writers;
    }

    public Answer<Page> list(long user, ListKind kind, PageRequest request, Consistency consistency) {
        return read(new Read.OfList(user, kind, request), consistency);
    }

    public Answer<List<Relationship>> relationships(long user, List<Long> others, Consistency consistency) {
        return others.isEmpty()
                ? Answer.of(List.of(), List.of())
                : read(new Read.OfRelationships(user, List.copyOf(others)), consistency);
    }

    public Answer<List<Counts>> counts(List<Long> users, Consistency consistency) {
        if (users.size() == 1) {
            return read(new Read.OfCounts(List.copyOf(users)), consistency);
        }
        List<Answer<List<Counts>>> parts = users.stream()
                .distinct()
                .collect(groupingBy(slots::shardOf))
                .values()
                .stream()
                .map(ofShard -> Futures.start(() -> read(new Read.OfCounts(ofShard), consistency)))
                .toList()
                .stream()
                .map(part -> Futures.await(part, PART_PATIENCE, "A shard's counts"))
                .toList();
        Map<Long, Counts> byUser = parts.stream()
                .flatMap(part -> part.value().stream())
                .collect(toMap(Counts::userId, Function.identity()));
        return Answer.of(
                users.stream()
                        .map(user -> Objects.requireNonNull(byUser.get(user)))
                        .toList(),
                parts);
    }

    /** Those whom {@code user} follows who follow back. */
    public Answer<Page> mutuals(long user, PageRequest request, Consistency consistency) {
        return intersectLists(new Read.OfIntersection(user, user, Side.IN, request), consistency);
    }

    /** As {@link Graph#intersection}, from memory, Neo4j or the lists, whichever can answer first. */
    public Answer<Page> intersection(
            long user, long other, Side sideOfOther, PageRequest request, Consistency consistency) {
        var read = new Read.OfIntersection(user, other, sideOfOther, request);
        if (consistency.pin() == Source.NEO4J) {
            return read(read, consistency);
        }
        if (consistency.pin() != null) {
            return intersectLists(read, consistency);
        }
        settleFor(consistency.token());
        Demand demand = writers.demand(consistency.token(), read.users());
        return memory.answer(read, demand)
                .orElseGet(() -> cache.get(
                        read,
                        demand,
                        () -> router.tryGraph(read, demand).orElseGet(() -> {
                            // The parts are cached, each for as long as it may be, so the whole is kept as already
                            // expired.
                            return new Loaded<>(intersectLists(read, consistency), new Progress(List.of()), 0);
                        })));
    }

    /** Walks the bounded list and probes the other, which may be a celebrity's. */
    private Answer<Page> intersectLists(Read.OfIntersection read, Consistency consistency) {
        List<Answer<?>> parts = new ArrayList<>();
        List<Entry> common = new ArrayList<>();
        Optional<Entry> next = Optional.of(Entry.TOP);
        while (next.isPresent()) {
            Answer<Page> page =
                    list(read.user(), ListKind.FOLLOWING, new PageRequest(next.get(), MAX_IDS), consistency);
            List<Entry> entries = page.value().items();
            Answer<List<Relationship>> probes =
                    relationships(read.other(), Lists.transform(entries, Entry::userId), consistency);
            for (int i = 0; i < entries.size(); i++) {
                Relationship probe = probes.value().get(i);
                if (read.sideOfOther() == Side.OUT ? probe.following() : probe.followedBy()) {
                    common.add(entries.get(i));
                }
            }
            parts.addAll(List.of(page.map(_ -> 0), probes.map(_ -> 0)));
            next = page.value().next();
        }
        return Answer.of(Page.within(common, read.request()), parts);
    }

    private <T> Answer<T> read(Read<T> read, Consistency consistency) {
        settleFor(consistency.token());
        Source pin = consistency.pin();
        if (pin != null) {
            return router.loadFrom(pin, read, consistency.token()).answer();
        }
        Demand demand = writers.demand(consistency.token(), read.users());
        return memory.answer(read, demand).orElseGet(() -> cache.get(read, demand, () -> router.load(read, demand)));
    }

    /** The token's write may have gone where only a newer layout looks. */
    private void settleFor(Token token) {
        if (!token.points().isEmpty()) {
            slots.settle();
        }
    }
}
