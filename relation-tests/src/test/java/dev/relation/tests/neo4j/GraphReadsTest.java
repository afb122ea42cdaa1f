package dev.relation.tests.neo4j;

import static dev.relation.core.paging.ListKind.FOLLOWERS;
import static dev.relation.core.paging.ListKind.FOLLOWING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.count.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphReadsTest extends GraphFixture {
    private static final long BIG = 1L << 53;
    private static final List<Long> USERS = List.of(0L, 1L, 2L, 3L, 4L, 5L, BIG, BIG + 1, Long.MAX_VALUE);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void randomBatchesReadAsAModelDoes(long seed) {
        var random = new Random(seed);
        var model = new Model(new HashMap<>());
        for (int round = 0; round < 3; round++) {
            for (int batch = 0; batch < 4; batch++) {
                List<EdgeChange> changes = Stream.generate(() -> randomChange(random))
                        .limit(random.nextInt(60))
                        .toList();
                apply(random.nextInt(2), changes);
                changes.forEach(change -> model.put(change.after()));
            }
            for (long user : USERS) {
                assertReads(model, user, random);
            }
            assertTable(model, 1 + random.nextInt(9));
        }
    }

    @Test
    void anEmptyGraphHasNothingToIntersectOrScan() {
        assertThat(graph.intersection(7, 8, Side.IN, new PageRequest(Entry.TOP, 5))
                        .total())
                .hasValue(0);
        assertThat(graph.scan(null, 5)).isEmpty();
    }

    private void assertReads(Model model, long user, Random random) {
        int limit = 1 + random.nextInt(4);
        for (ListKind kind : ListKind.values()) {
            assertThat(walk(limit, request -> graph.page(user, kind, request).orElseThrow()))
                    .as("%s of %d", kind, user)
                    .isEqualTo(model.list(user, kind));
        }
        assertThat(graph.counts(List.of(user)))
                .containsExactly(new Counts(
                        user,
                        model.list(user, FOLLOWING).size(),
                        model.list(user, FOLLOWERS).size()));

        List<Long> others = Stream.generate(() -> anyUser(random)).limit(12).toList();
        assertThat(graph.relationships(user, others))
                .isEqualTo(others.stream()
                        .map(other -> Relationship.of(other, model.link(user, other), model.link(other, user)))
                        .toList());

        for (long other : List.of(user, anyUser(random))) {
            for (Side side : Side.values()) {
                List<Entry> common = model.intersection(user, other, side);
                assertThat(walk(limit, request -> {
                            Page page = graph.intersection(user, other, side, request);
                            assertThat(page.total()).hasValue(common.size());
                            return page;
                        }))
                        .isEqualTo(common);
            }
        }
    }

    private void assertTable(Model model, int limit) {
        List<Edge> scanned = new ArrayList<>();
        for (var chunk = graph.scan(null, limit);
                !chunk.isEmpty();
                chunk = graph.scan(chunk.getLast().pair(), limit)) {
            assertThat(chunk).hasSizeLessThanOrEqualTo(limit);
            scanned.addAll(chunk);
        }
        assertThat(scanned).containsExactlyInAnyOrderElementsOf(model.edges().values());

        List<Pair> all = USERS.stream()
                .flatMap(from -> USERS.stream().filter(to -> !to.equals(from)).map(to -> new Pair(from, to)))
                .toList();
        assertThat(graph.find(all)).isEqualTo(model.edges());
    }

    private static List<Entry> walk(int limit, Function<PageRequest, Page> read) {
        List<Entry> entries = new ArrayList<>();
        for (Optional<Entry> after = Optional.of(Entry.TOP); after.isPresent(); ) {
            Page page = read.apply(new PageRequest(after.get(), limit));
            entries.addAll(page.items());
            after = page.next();
        }
        return entries;
    }

    private static long anyUser(Random random) {
        return USERS.get(random.nextInt(USERS.size()));
    }

    private static EdgeChange randomChange(Random random) {
        long from = anyUser(random);
        long to = anyUser(random);
        if (from == to) {
            return randomChange(random);
        }
        return change(
                from,
                to,
                new Link(
                        FollowState.ofCode(Math.min(2, random.nextInt(4))),
                        random.nextInt(3),
                        random.nextInt(4) == 0,
                        random.nextInt(3),
                        random.nextInt(4) == 0,
                        random.nextInt(3)));
    }

    private record Model(Map<Pair, Edge> edges) {
        void put(Edge edge) {
            if (edge.link().equals(Link.NONE)) {
                edges.remove(edge.pair());
            } else {
                edges.put(edge.pair(), new Edge(edge.pair(), 0, edge.link(), Marks.NONE));
            }
        }

        Link link(long from, long to) {
            Edge edge = from == to ? null : edges.get(new Pair(from, to));
            return edge == null ? Link.NONE : edge.link();
        }

        List<Entry> list(long user, ListKind kind) {
            return USERS.stream()
                    .map(other -> {
                        Link link = kind.side() == Side.OUT ? link(user, other) : link(other, user);
                        return new Entry(
                                other,
                                switch (kind) {
                                    case FOLLOWING, FOLLOWERS -> link.following() ? link.since() : -1;
                                    case REQUESTED, REQUESTS -> link.requested() ? link.since() : -1;
                                    case BLOCKING -> link.blocking() ? link.blockingSince() : -1;
                                    case MUTING -> link.muting() ? link.mutingSince() : -1;
                                });
                    })
                    .filter(entry -> entry.since() >= 0)
                    .sorted(Comparator.comparingLong(Entry::since)
                            .thenComparingLong(Entry::userId)
                            .reversed())
                    .toList();
        }

        List<Entry> intersection(long user, long other, Side side) {
            List<Long> theirs = list(other, ListKind.follows(side)).stream()
                    .map(Entry::userId)
                    .toList();
            return list(user, FOLLOWING).stream()
                    .filter(entry -> theirs.contains(entry.userId()))
                    .toList();
        }
    }
}
