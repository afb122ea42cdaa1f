package dev.relation.core.read.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
    private static final long USER = 1;
    private static final Half FOLLOWING = new Half(USER, Side.OUT);
    private static final Half FOLLOWERS = new Half(USER, Side.IN);
    private static final PageRequest FIRST = new PageRequest(Entry.TOP, 20);

    private final FakeTables tables = new FakeTables();
    private final LaneBoard board = new LaneBoard();
    private final SharedFills fills = new SharedFills(SlotMap.even(1), tables, tables);
    private Memory memory;
    private Replica lane;

    @BeforeEach
    void start() {
        start(1 << 24);
    }

    @AfterEach
    void stop() {
        fills.close();
    }

    /** The sizes are those of a half that is held whole, one that is on the edge, and one that is not. */
    @ParameterizedTest
    @ValueSource(ints = {0, 10, 250, 700})
    void everyAnswerEqualsTheTablesOnceTheLaneHasCaughtUp(int loaded) {
        var random = new Random(loaded);
        tables.load(FOLLOWING, loaded / 2);
        tables.load(FOLLOWERS, loaded);
        int pages = 0;
        for (int round = 0; round < 300; round++) {
            for (int writes = random.nextInt(5); writes > 0; writes--) {
                Link link = Link.NONE
                        .withState(FollowState.ofCode(random.nextInt(3)), random.nextInt(60))
                        .withMuting(random.nextInt(5) == 0, 1);
                tables.write(random.nextBoolean() ? FOLLOWING : FOLLOWERS, 1000 + random.nextInt(loaded + 30), link);
            }
            if (random.nextInt(20) == 0) {
                // The next fill is ahead of the lane.
                memory.clear();
                var _ = visit().page(FOLLOWERS, FIRST);
            }
            deliver();

            var request = new PageRequest(
                    random.nextBoolean() ? Entry.TOP : new Entry(1010, random.nextInt(60)), 1 + random.nextInt(40));
            Optional<Page> page = visit().page(FOLLOWERS, request);
            Page expected = Page.within(tables.list(FOLLOWERS), request);
            if (page.isPresent()) {
                pages++;
                assertThat(page.get().withTotal(expected.total().orElseThrow())).isEqualTo(expected);
            }
            assertThat(visit().counts(List.of(USER)))
                    .contains(List.of(new Counts(
                            USER,
                            tables.list(FOLLOWING).size(),
                            tables.list(FOLLOWERS).size())));
            long other = 1000L + random.nextInt(loaded + 30);
            assertThat(visit().relationships(USER, List.of(other)))
                    .contains(List.of(
                            Relationship.of(other, tables.link(FOLLOWING, other), tables.link(FOLLOWERS, other))));
            visit().intersection(USER, FOLLOWERS, request)
                    .ifPresent(mutuals -> assertThat(mutuals)
                            .isEqualTo(Page.within(
                                    tables.list(FOLLOWING).stream()
                                            .filter(entry -> tables.link(FOLLOWERS, entry.userId())
                                                    .following())
                                            .toList(),
                                    request)));
        }
        assertThat(pages).isGreaterThan(140);
    }

    @Test
    void aChangeIsAppliedWithoutAnotherFill() {
        assertThat(followers()).isEmpty();
        follow(7);
        deliver();

        assertThat(followers()).containsExactly(7L);
        assertThat(tables.reads).hasValue(1);
    }

    @Test
    void aChangeThatArrivesDuringAFillIsNotLost() {
        tables.afterRead = () -> {
            follow(7);
            deliver();
        };

        assertThat(followers()).containsExactly(7L);
        assertThat(tables.reads).hasValue(1);
    }

    @Test
    void aGapDropsTheHalf() {
        assertThat(followers()).isEmpty();
        follow(7);
        tables.binlog.clear();
        follow(8);
        deliver();

        assertThat(followers()).containsExactly(8L, 7L);
    }

    @Test
    void aNewEpochDropsEverything() {
        assertThat(followers()).isEmpty();
        follow(7);
        tables.binlog.clear();
        move(new Position.Streaming(2, "", mark(0), List.of()), List.of());

        assertThat(followers()).containsExactly(7L);
    }

    @Test
    void aFillThatBeganInAnEarlierEpochAnswersNothing() {
        tables.afterRead = () -> move(new Position.Streaming(2, "", mark(0), List.of()), List.of());

        assertThat(visit().page(FOLLOWERS, FIRST)).isEmpty();
    }

    @Test
    void clearingDropsWhatNoLaneWillCorrect() {
        assertThat(followers()).isEmpty();
        follow(7);
        memory.clear();

        assertThat(followers()).containsExactly(7L);
    }

    @Test
    void aHalfThatWasOnlyCountedIsLoadedWholeForItsFirstPage() {
        tables.load(FOLLOWERS, 200);
        assertThat(visit().counts(List.of(USER))).isPresent();

        assertThat(followers()).hasSize(20);
        assertThat(memory.visit(() -> false).relationships(USER, List.of(1000L)))
                .isPresent();
    }

    @Test
    void ofALongListOnlyTheStartIsLoaded() {
        tables.load(FOLLOWERS, 1000);

        assertThat(followers()).hasSize(20);
        assertThat(visit().page(
                                FOLLOWERS,
                                new PageRequest(tables.list(FOLLOWERS).get(500), 20)))
                .isEmpty();
        assertThat(tables.reads).hasValue(2);
    }

    @Test
    void aLongFollowingListIsLoadedWholeForAnIntersection() {
        tables.load(FOLLOWING, 1000);
        tables.load(FOLLOWERS, 30);

        assertThat(visit().intersection(USER, FOLLOWERS, FIRST).orElseThrow().total())
                .hasValue(30);
    }

    @Test
    void aRowEditedByHandDropsTheHalf() {
        follow(7);
        EdgeChange sameSequence = tables.binlog.element();
        deliver();
        assertThat(followers()).containsExactly(7L);
        var later = new Position.Streaming(1, "", mark(System.currentTimeMillis() + 60_000), List.of());
        move(later, List.of());
        move(later, List.of(sameSequence));

        assertThat(followers()).containsExactly(7L);
        assertThat(tables.reads).hasValue(2);
    }

    @Test
    void aFailedFillIsRefusedAndTheNextReadTriesAgain() {
        tables.afterRead = () -> {
            throw RefusedException.unavailable("The shard is down");
        };
        assertThatThrownBy(this::followers).hasMessage("The shard is down");

        tables.afterRead = () -> {};
        assertThat(followers()).isEmpty();
    }

    @Test
    void aLargeHalfIsProbedUntilLoadingItWouldHaveCostAsMuch() {
        tables.load(FOLLOWERS, 4000);
        List<Long> others = LongStream.range(1000, 1100).boxed().toList();

        for (int i = 0; i < 30; i++) {
            assertThat(visit().relationships(USER, others).orElseThrow()).allMatch(Relationship::followedBy);
        }

        assertThat(tables.probes).hasValue(2);
    }

    @Test
    void aCelebritysLinksAreLoadedInTheBackgroundAndKeptCurrent() {
        tables.load(FOLLOWERS, 45_000);
        List<Long> others = LongStream.range(45_700, 46_200).boxed().toList();
        await().until(() -> visit().relationships(USER, others).isPresent()
                && memory.visit(() -> false).relationships(USER, others).isPresent());

        follow(46_100);
        tables.write(FOLLOWERS, 45_800, Link.NONE);
        deliver();

        assertThat(memory.visit(() -> false).relationships(USER, others).orElseThrow())
                .isEqualTo(Lists.transform(
                        others, other -> Relationship.of(other, Link.NONE, tables.link(FOLLOWERS, other))));
    }

    @Test
    void linksThatWouldTakeMuchOfTheMemoryAreNeverLoaded() {
        start(100_000);
        tables.load(FOLLOWERS, 1000);
        for (int i = 0; i < 100; i++) {
            assertThat(visit().relationships(USER, List.of(1000L))).isPresent();
        }

        assertThat(tables.probes).hasValue(100);
    }

    @Test
    void onceItIsFullAndMySqlIsSlowOnlyAHalfThatIsMissedTwiceIsLoaded() {
        start(2000);
        LongStream.range(100, 120).forEach(user -> visit().page(new Half(user, Side.IN), FIRST));

        tables.afterRead = () -> Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(400));
        fills.heads(List.of(USER), Side.OUT);
        tables.afterRead = () -> {};

        assertThat(visit().page(FOLLOWERS, FIRST)).isEmpty();
        assertThat(visit().page(FOLLOWERS, FIRST)).isPresent();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 30, 300})
    void aSharedFillGivesWhatOneOfItsOwnWould(int follows) {
        tables.load(FOLLOWERS, follows);
        assertThat(fills.newest(USER, Side.IN, 25)).isEqualTo(tables.newest(USER, Side.IN, 25));
        assertThat(fills.heads(List.of(USER), Side.IN)).isEqualTo(Map.of(USER, new Snapshots.Head(1, follows)));
        assertThat(fills.links(USER, Side.IN, List.of(1001L, 5L)).byOther())
                .isEqualTo(tables.links(FOLLOWERS, List.of(1001L, 5L)));
    }

    @Test
    void aVisitThatMayNotFillAnswersOnlyWhatIsHeld() {
        assertThat(memory.visit(() -> false).page(FOLLOWERS, FIRST)).isEmpty();
        assertThat(followers()).isEmpty();

        Visit held = memory.visit(() -> false);
        assertThat(held.page(FOLLOWERS, FIRST)).isPresent();
        assertThat(held.source()).isEqualTo(Source.LOCAL);
    }

    private void start(long maxBytes) {
        memory = new Memory(SlotMap.even(1), board, tables, fills, maxBytes);
        lane = memory.replica(0);
        move(new Position.Streaming(1, "", mark(0), List.of()), List.of());
    }

    private Visit visit() {
        return memory.visit(() -> true);
    }

    private List<Long> followers() {
        return Lists.transform(visit().page(FOLLOWERS, FIRST).orElseThrow().items(), Entry::userId);
    }

    private void follow(long follower) {
        tables.write(FOLLOWERS, follower, Link.NONE.withState(FollowState.FOLLOWING, follower));
    }

    private void deliver() {
        move(lane.position().orElseThrow(), List.copyOf(tables.binlog));
        tables.binlog.clear();
    }

    private void move(Position to, List<EdgeChange> changes) {
        lane.apply(new ChangeBatch(lane.position().orElse(null), to, changes));
        board.post(lane.lane(), to);
    }

    private static Mark mark(long heartbeat) {
        return new Mark(0, GtidSet.EMPTY, heartbeat);
    }
}
