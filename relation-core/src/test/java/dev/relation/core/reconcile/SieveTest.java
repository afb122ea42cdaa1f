package dev.relation.core.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.store.EdgeTable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SieveTest {
    private static final int ROWS = 25_000;
    private static final Link LINK = new Link(FollowState.FOLLOWING, 10, true, 20, true, 30);
    private static final Pair PAIR = new Pair(0, 1);

    private final Table truth = new Table(Comparator.comparingLong(Pair::from).thenComparingLong(Pair::to));
    private final Table copy = new Table(Comparator.comparingLong(Pair::to).thenComparingLong(Pair::from));

    @BeforeEach
    void fillBoth() {
        for (int row = 0; row < ROWS; row++) {
            var pair = new Pair(row / 100, row + 1);
            truth.put(pair, 1, LINK);
            copy.put(pair, 1, LINK);
        }
    }

    @Test
    void aSoundCopyCostsOneScanOfEachTableAndNoLookUp() {
        var sieve = new Sieve(truth, copy, _ -> true, true, 1 << 16);

        assertThat(sieve.suspects().toList()).hasSizeGreaterThan(2).allMatch(List::isEmpty);
        assertThat(sieve.cleared()).isEqualTo(ROWS);
        assertThat(List.of(truth.rowsRead, copy.rowsRead)).containsOnly(ROWS);
    }

    @ParameterizedTest
    @MethodSource
    void aWrongFieldMakesSuspectsOfItsPairAndFewOthers(Link wrong) {
        copy.put(PAIR, 1, wrong);

        assertThat(suspects(_ -> true, false)).contains(truth.rows.get(PAIR)).hasSizeLessThan(10);
    }

    static Stream<Link> aWrongFieldMakesSuspectsOfItsPairAndFewOthers() {
        return Stream.of(
                new Link(FollowState.REQUESTED, 10, true, 20, true, 30),
                new Link(FollowState.FOLLOWING, 11, true, 20, true, 30),
                new Link(FollowState.FOLLOWING, 10, true, 30, true, 20),
                LINK.withBlocking(false, 0),
                LINK.withMuting(false, 0),
                Link.NONE);
    }

    @Test
    void aMissingRowAndAnExtraOneDoNotHideEachOtherInOneBucket() {
        copy.rows.remove(PAIR);
        copy.put(PAIR.reversed(), 1, LINK);

        assertThat(new Sieve(truth, copy, _ -> true, false, 1)
                        .suspects()
                        .flatMap(List::stream)
                        .toList())
                .hasSize(ROWS + 1)
                .contains(truth.rows.get(PAIR), Edge.absent(PAIR.reversed()));
    }

    @Test
    void versionsAndTombstonesCountOnlyIfAskedFor() {
        copy.put(PAIR, 0, LINK);
        truth.put(PAIR.reversed(), 5, Link.NONE);

        assertThat(suspects(_ -> true, false)).isEmpty();
        assertThat(suspects(_ -> true, true)).map(Edge::pair).contains(PAIR, PAIR.reversed());
    }

    @Test
    void whatIsNotWantedIsLeftAlone() {
        copy.rows.remove(PAIR);
        copy.put(new Pair(0, ROWS), 1, LINK);

        assertThat(suspects(pair -> pair.from() != 0, true)).isEmpty();
    }

    private List<Edge> suspects(Predicate<Pair> wanted, boolean withVersions) {
        return new Sieve(truth, copy, wanted, withVersions, 1 << 16)
                .suspects()
                .flatMap(List::stream)
                .toList();
    }

    private static final class Table implements EdgeTable {
        final TreeMap<Pair, Edge> rows;
        int rowsRead;

        Table(Comparator<Pair> order) {
            rows = new TreeMap<>(order);
        }

        void put(Pair pair, long version, Link link) {
            rows.put(pair, new Edge(pair, version, link, Marks.NONE));
        }

        @Override
        public List<Edge> scan(Pair after, int limit) {
            List<Edge> found = (after == null ? rows : rows.tailMap(after, false))
                    .values().stream().limit(limit).toList();
            rowsRead += found.size();
            return found;
        }

        @Override
        public Map<Pair, Edge> find(Collection<Pair> pairs) {
            rowsRead += pairs.size();
            return Maps.toMap(pairs.stream().filter(rows::containsKey).toList(), rows::get);
        }
    }
}
