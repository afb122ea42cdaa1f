package dev.relation.tests.contract;

import static dev.relation.core.paging.ListKind.FOLLOWERS;
import static dev.relation.core.paging.ListKind.FOLLOWING;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.service.Writes;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import dev.relation.core.write.Action;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.PairCommand;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every store answers alike. A read before a write has Redis learn of the write from its lane, not by a fill. */
@ParameterizedClass
@EnumSource(names = {"MYSQL", "REDIS", "NEO4J"})
class StoreContractTest {
    private final Backend backend = new Backend();
    private final long star = backend.newUser();
    private final Source store;

    StoreContractTest(Source store) {
        this.store = store;
    }

    @Test
    void listsAreNewestFirstAndAsLongAsTheirCounts() {
        List<Long> others = backend.newUsers(6);
        backend.assertTrue(store, star, others);

        for (long other : others.reversed()) {
            backend.act(other, Action.FOLLOW, star);
            backend.act(star, Action.FOLLOW, other);
        }
        backend.act(star, Action.UNFOLLOW, others.get(2));
        backend.sync();

        backend.assertTrue(store, star, others);
        assertThat(backend.counts(store, star)).containsExactly(new Counts(star, 5, 6));
    }

    @Test
    void aPageBoundaryInsideARunOfEqualTimesLosesAndRepeatsNothing() {
        List<Entry> fans = fans(140);

        assertThat(fans.stream().map(Entry::since).distinct()).hasSizeLessThan(20);
        assertThat(walk(7, _ -> store)).isEqualTo(fans);
    }

    @Test
    void aWalkThatChangesStoreAtEveryPageGivesEachEntryOnce() {
        List<Entry> fans = fans(31);
        int first = Backend.STORES.indexOf(store);

        assertThat(walk(4, page -> Backend.STORES.get((first + page) % 3))).isEqualTo(fans);
    }

    @Test
    void aCursorWhoseEntryWasSinceRemovedGoesOnFromItsPlace() {
        List<Entry> fans = fans(6);
        String cursor = followers(store, null, 3).nextCursor().orElseThrow();

        backend.act(fans.get(2).userId(), Action.UNFOLLOW, star);
        backend.act(backend.newUser(), Action.FOLLOW, star);
        backend.sync();

        assertThat(followers(store, cursor, 3).items()).isEqualTo(fans.subList(3, 6));
    }

    @Test
    void idZeroAndIdsThatNoDoubleTellsApartStayExact() {
        long even = (1L << 53) + 4 * star;
        List<Long> others = List.of(0L, even, even + 1, Long.MAX_VALUE);
        List.of(star, even, even + 1).forEach(user -> backend.assertTrue(store, user, List.of()));
        backend.relationships(store, star, others);

        backend.importFans(others, star);
        backend.act(even, Action.UNFOLLOW, star);
        backend.sync();

        backend.assertTrue(store, star, others);
        assertThat(walk(1, _ -> store))
                .extracting(Entry::userId)
                .containsExactlyInAnyOrder(0L, even + 1, Long.MAX_VALUE);
        assertThat(backend.relationships(store, star, others))
                .extracting(Relationship::followedBy)
                .containsExactly(true, false, true, true);
        List.of(even, even + 1).forEach(user -> backend.assertTrue(store, user, List.of(star)));
        assertThat(backend.list(store, 0, FOLLOWING)).extracting(Entry::userId).contains(star);
        List.of(0L, Long.MAX_VALUE).forEach(user -> backend.act(user, Action.UNFOLLOW, star));
    }

    @Test
    void countsComeInTheOrderAskedWithRepeats() {
        long fan = backend.newUserOn(backend.shardOf(star));
        long stranger = backend.newUserOn(backend.shardOf(star));
        backend.act(fan, Action.FOLLOW, star);
        backend.sync();

        assertThat(backend.counts(store, fan, stranger, star, fan))
                .containsExactly(
                        new Counts(fan, 1, 0),
                        new Counts(stranger, 0, 0),
                        new Counts(star, 0, 1),
                        new Counts(fan, 1, 0));
    }

    @Test
    void eachPartOfARelationshipShowsOnItsOwnAndOnlyFollowsCount() {
        List<Long> others = backend.newUsers(7);
        backend.relationships(store, star, others);
        backend.act(star, Action.FOLLOW, others.get(0));
        backend.act(others.get(1), Action.FOLLOW, star);
        List.of(star, others.get(2)).forEach(user -> backend.bean(Writes.class).setPrivate(Backend.ADMIN, user, true));
        backend.act(star, Action.FOLLOW, others.get(2));
        backend.act(others.get(3), Action.FOLLOW, star);
        backend.act(star, Action.BLOCK, others.get(4));
        backend.act(others.get(5), Action.BLOCK, star);
        backend.act(star, Action.MUTE, others.get(6));
        backend.act(others.get(0), Action.MUTE, star);
        backend.sync();

        assertThat(backend.relationships(store, star, others))
                .isEqualTo(IntStream.range(0, 7)
                        .mapToObj(n ->
                                new Relationship(others.get(n), n == 0, n == 1, n == 2, n == 3, n == 4, n == 5, n == 6))
                        .toList());
        assertThat(backend.counts(store, star)).containsExactly(new Counts(star, 1, 1));
    }

    @Test
    void anUnknownUserAndOneWhoseListsWereEmptiedHaveNoRelations() {
        long fan = fans(1).getFirst().userId();
        backend.assertTrue(store, star, List.of(fan));
        backend.act(fan, Action.UNFOLLOW, star);
        backend.sync();

        for (long user : List.of(star, backend.newUser())) {
            backend.assertTrue(store, user, List.of());
            List<Long> others = List.of(fan, user, fan);
            assertThat(backend.relationships(store, user, others))
                    .isEqualTo(Lists.transform(others, other -> Relationship.of(other, Link.NONE, Link.NONE)));
        }
    }

    @Test
    void aFollowAndAnUnfollowInsideOneBatchApplyInOrder() {
        long left = backend.newUser();
        long back = backend.newUser();
        backend.assertTrue(store, star, List.of());
        Change follow = new Change.Follow(false);
        Change end = new Change.End();

        // These share a transaction, and so reach each lane together.
        backend.bean(EdgeWriter.class)
                .writeAll(List.of(
                        new Command(new Pair(left, star), follow),
                        new Command(new Pair(left, star), end),
                        new Command(new Pair(back, star), follow),
                        new Command(new Pair(back, star), end),
                        new Command(new Pair(back, star), follow)));
        backend.bean(Writes.class)
                .batch(
                        Backend.ADMIN,
                        List.of(
                                () -> new PairCommand(Action.FOLLOW, star, left),
                                () -> new PairCommand(Action.UNFOLLOW, star, left)));
        backend.sync();

        assertThat(backend.list(store, star, FOLLOWERS))
                .extracting(Entry::userId)
                .containsExactly(back);
        backend.assertTrue(store, star, List.of(back));
        backend.assertTrue(store, left, List.of());
    }

    private List<Entry> fans(int count) {
        List<Long> fans = backend.newUsers(count);
        backend.importFans(fans, star);
        backend.sync();
        return backend.trueList(star, Side.IN, fans);
    }

    private Page followers(Source from, String cursor, int limit) {
        return backend.page(from, star, FOLLOWERS, PageRequest.of(cursor, limit));
    }

    /** Each page must be the one that MySQL gives, with the same cursor. */
    private List<Entry> walk(int limit, IntFunction<Source> storeOfPage) {
        List<Entry> walked = new ArrayList<>();
        for (Optional<String> cursor = Optional.of(""); cursor.isPresent(); ) {
            Page page = followers(storeOfPage.apply(walked.size() / limit), cursor.get(), limit);
            assertThat(page).isEqualTo(followers(Source.MYSQL, cursor.get(), limit));
            assertThat(page.items()).isNotEmpty();
            walked.addAll(page.items());
            cursor = page.nextCursor();
        }
        return walked;
    }
}
