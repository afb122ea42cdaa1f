package dev.relation.tests.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.Position;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.refusal.RefusedException;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheLaneTest {
    private static final long STAR = 0;
    private static final int CAP = 24;
    private static final int USERS = 60;

    @AutoClose
    private final Rig rig = Rig.withCap(CAP);

    private final Model model = rig.model;

    @Test
    void aChangeDeliveredTwiceCountsOnce() {
        model.fans(STAR, 1, 3);
        rig.deliver();
        rig.assertRight(STAR, 1);
        model.unfollow(1, STAR);
        List<EdgeChange> unfollow = model.takeChanges();

        rig.deliver(unfollow);
        rig.deliver(unfollow);
        rig.assertNoLoad(() -> rig.assertRight(STAR, 1));

        model.follow(1, STAR, 9);
        rig.deliver();
        rig.deliver(unfollow);
        rig.assertNoLoad(() -> rig.assertRight(STAR, 1));
    }

    @Test
    void aGapDropsTheEntry() {
        rig.assertRight(STAR, 1);
        model.follow(1, STAR, 1);
        model.takeChanges();
        model.follow(2, STAR, 2);

        rig.deliver();

        rig.assertRight(STAR, 1);
    }

    @Test
    void rowsOfOneBatchMayComeInAnotherOrderThanTheirNumbers() {
        rig.assertRight(STAR, 1);
        model.fans(STAR, 1, 5);

        rig.deliver(model.takeChanges().reversed());

        rig.assertNoLoad(() -> rig.assertRight(STAR, 1));
    }

    @Test
    void aBigBatchIsAppliedWithoutDroppingTheEntry() {
        rig.assertRight(STAR, 1);
        model.fans(STAR, 1, 20_000);
        model.unfollow(19_999, STAR);

        rig.deliver();

        rig.assertNoLoad(() -> rig.assertRight(STAR, 1));
    }

    @Test
    void aNewEpochDropsEverything() {
        rig.assertRight(STAR, 1);
        model.follow(1, STAR, 1);
        model.takeChanges();

        rig.board.post(Rig.LANE, rig.newEpoch());

        rig.assertRight(STAR, 1);
    }

    @Test
    void anInstanceThatIsLateToLearnOfAnEpochMissesNoChange() {
        rig.newEpoch();
        rig.assertRight(STAR, 1);

        model.follow(1, STAR, 1);
        rig.deliver();

        rig.assertRight(STAR, 1);
    }

    @Test
    void nothingIsServedDuringARebuild() {
        Position marker = Position.Rebuilding.anew();
        rig.cache.replica(0).apply(new ChangeBatch(rig.position(), marker, List.of()));
        rig.board.refresh(rig.cache.replica(0));

        assertThatThrownBy(() -> rig.followers(STAR, 5))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        e -> assertThat(e.isUnavailable()).isTrue());
    }

    @Test
    void aFormerHolderOfTheLaneIsFenced() {
        Position former = rig.position();
        rig.deliver();

        assertThatThrownBy(() -> rig.cache.replica(0).apply(new ChangeBatch(former, former, List.of())))
                .isInstanceOf(FencedException.class);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void randomChangesAndReadsAgreeWithTheModel(long seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 600; round++) {
            change(random);
            if (random.nextInt(3) == 0) {
                // Fills while the lane lags, and while it catches up.
                model.duringNextFill(() -> {
                    change(random);
                    if (random.nextBoolean()) {
                        rig.deliver();
                    }
                });
                read(random, false);
                model.duringNextFill(null);
            }
            if (random.nextInt(4) == 0) {
                rig.redis()
                        .delete("relation:{%d}:%s:%s"
                                .formatted(user(random), pick(random, "in", "out"), pick(random, "list", "head")));
            }
            rig.deliver();
            read(random, true);
        }
        assertThat(differences(rig.cache.audit())).isEmpty();
    }

    static <K> List<K> differences(Audit<K> audit) {
        return audit.keys()
                .flatMap(keys -> audit.differing(keys).keySet().stream())
                .distinct()
                .toList();
    }

    private void change(Random random) {
        for (int left = random.nextInt(8); left > 0; left--) {
            long from = user(random);
            long to = user(random);
            FollowState state = random.nextBoolean() ? FollowState.FOLLOWING : pick(random, FollowState.values());
            if (from != to) {
                model.set(
                        from,
                        to,
                        new Link(state, random.nextInt(20), random.nextBoolean(), 1, random.nextBoolean(), 1));
            }
        }
    }

    private void read(Random random, boolean check) {
        long user = user(random);
        Side side = pick(random, Side.values());
        Entry after = random.nextBoolean() ? Entry.TOP : new Entry(user(random), random.nextInt(20));
        PageRequest request = new PageRequest(after, 1 + random.nextInt(10));
        List<Long> others = List.of(user(random), user(random), user(random));

        Optional<Page> page = rig.cache.page(user, ListKind.follows(side), request);
        var relationships = rig.cache.relationships(user, others);
        var counts = rig.cache.counts(others);

        if (check) {
            if (page.isPresent() || after.equals(Entry.TOP)) {
                assertThat(page).contains(model.page(user, side, request));
            }
            assertThat(relationships)
                    .isEqualTo(others.stream()
                            .map(other -> model.relationship(user, other))
                            .toList());
            assertThat(counts).isEqualTo(others.stream().map(model::counts).toList());
        }
    }

    /** A few users get most of the traffic, so that their lists outgrow the cap. */
    private static long user(Random random) {
        return random.nextInt(random.nextBoolean() ? 3 : USERS);
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
