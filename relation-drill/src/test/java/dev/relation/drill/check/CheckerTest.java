package dev.relation.drill.check;

import static dev.relation.drill.check.Story.STRANGER;
import static dev.relation.drill.check.Story.UNAVAILABLE;
import static dev.relation.drill.check.Story.WRITER;
import static dev.relation.drill.check.Story.breaks;
import static dev.relation.drill.check.Story.holds;
import static dev.relation.drill.check.Story.list;
import static dev.relation.drill.check.Story.pages;
import static dev.relation.drill.fault.Fault.Kind.FREEZE;
import static dev.relation.drill.fault.Fault.Kind.KILL;
import static dev.relation.drill.history.Action.BLOCK;
import static dev.relation.drill.history.Action.ERASE;
import static dev.relation.drill.history.Action.FOLLOW;
import static dev.relation.drill.history.Action.GO_PRIVATE;
import static dev.relation.drill.history.Action.GO_PUBLIC;
import static dev.relation.drill.history.Action.UNBLOCK;
import static dev.relation.drill.history.Action.UNFOLLOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.drill.fault.Fault;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Value;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Broken histories, each beside the nearest sound one. User 1 has followed user 9 in all of them. */
class CheckerTest {
    private static final Question FOLLOWING = list(1, ListKind.FOLLOWING);
    private static final Question FOLLOWERS = list(9, ListKind.FOLLOWERS);
    private static final Question COUNTS = new Question.Counts(9);
    private static final Answer FAILED = new Answer.Failed(UNAVAILABLE);

    private static Story story() {
        return new Story().write(0, 1, FOLLOW, 9);
    }

    private static Story threeFans() {
        return story().write(0, 2, FOLLOW, 9).write(0, 3, FOLLOW, 9);
    }

    @Test
    void anAcknowledgedWriteMustBeInTheTruth() {
        holds(story().audit(100, Map.of(FOLLOWING, pages(9)), Map.of()));
        breaks(Promise.P1, story().audit(100, Map.of(FOLLOWING, pages()), Map.of()));
    }

    @Test
    void theTruthMustHoldNothingThatNobodyWrote() {
        breaks(Promise.P1, story().audit(100, Map.of(FOLLOWING, pages(9, 8)), Map.of()));
    }

    @Test
    void aRepeatMustChangeNothingAndAnyOtherWriteSomething() {
        holds(story().write(100, new Command(1, FOLLOW, 9), Status.OK, false));
        breaks(Promise.P1, story().write(100, new Command(1, FOLLOW, 9), Status.OK, true));
        breaks(Promise.P1, story().write(100, new Command(1, UNFOLLOW, 9), Status.OK, false));
    }

    @Test
    void aRefusalNeedsACause() {
        var blocked = new Status(409, "blocked", "");
        holds(story().write(50, 9, BLOCK, 1).write(100, new Command(1, FOLLOW, 9), blocked, false));
        breaks(Promise.P1, story().write(100, new Command(1, FOLLOW, 9), blocked, false));
    }

    @Test
    void aWriteInDoubtMayLandLateButOneNeverSentMayNot() {
        Function<Status, Story> lostFollow = status -> story().outage(100, "server")
                .write(200, new Command(1, UNFOLLOW, 9), status, false)
                .write(5000, new Command(1, FOLLOW, 9), Status.OK, false)
                .audit(9000, Map.of(FOLLOWING, pages()), Map.of());
        holds(lostFollow.apply(UNAVAILABLE));
        breaks(Promise.P1, lostFollow.apply(Status.UNSENT));
    }

    @Test
    void aCopyMustEqualTheTruthEvenWhereAWriteIsInDoubt() {
        Function<Answer, Story> copySays = answer -> story().outage(100, "server")
                .write(200, new Command(1, UNFOLLOW, 9), UNAVAILABLE, false)
                .audit(5000, Map.of(FOLLOWING, pages()), Map.of(FOLLOWING, answer));
        holds(copySays.apply(pages()));
        breaks(Promise.P2, copySays.apply(pages(9)));
        breaks(Promise.P2, copySays.apply(FAILED));
    }

    @Test
    void whatVerificationFindsIsDrift() {
        breaks(Promise.P2, story().outage(100, "redis", "verify found a difference"));
    }

    @Test
    void goingPublicMustAcceptEveryRequest() {
        Supplier<Story> asked = () -> story().write(20, 5, GO_PRIVATE, 5).request(40, 1, 5);
        Map<Question, Answer> pending = Map.of(list(5, ListKind.REQUESTS), pages(1));
        holds(asked.get().audit(100, pending, Map.of()));
        breaks(Promise.P2, asked.get().write(60, 5, GO_PUBLIC, 5).audit(100, pending, Map.of()));
    }

    @Test
    void aCountAtRestMustEqualItsListEvenWhereAWriteIsInDoubt() {
        LongFunction<Story> counted = count -> story().outage(100, "server")
                .write(200, new Command(2, FOLLOW, 9), UNAVAILABLE, false)
                .audit(5000, Map.of(FOLLOWERS, pages(1), COUNTS, new Answer.Counts(0, count)), Map.of());
        holds(counted.apply(1));
        breaks(Promise.P3, counted.apply(2));
    }

    @Test
    void aCountMustNeverBeNegative() {
        breaks(Promise.P3, story().read(20, COUNTS, new Answer.Counts(0, -1)));
    }

    @Test
    void aReadWithATokenMustShowTheWriteWhateverItsLabel() {
        holds(story().read(20, STRANGER, 0, FOLLOWERS, pages()));
        breaks(Promise.P4, story().read(20, WRITER, 9000, FOLLOWERS, pages()));
        breaks(Promise.P4, story().read(20, WRITER, 0, COUNTS, new Answer.Counts(0, 0)));
    }

    @Test
    void aUsersOwnFollowingMustBeCurrentOrLabelled() {
        holds(story().read(20, STRANGER, 15, FOLLOWING, pages()));
        breaks(Promise.P4, story().read(20, FOLLOWING, pages()));
        breaks(Promise.P4, story().read(20, new Question.Counts(1), new Answer.Counts(0, 0)));
    }

    @Test
    void anOldAnswerNeedsALabelThatCoversItsAge() {
        holds(story().read(1900, FOLLOWERS, pages()));
        holds(story().read(5000, STRANGER, 5000, FOLLOWERS, pages()));
        breaks(Promise.P4, story().read(2100, FOLLOWERS, pages()));
        breaks(Promise.P4, story().read(5000, STRANGER, 3000, FOLLOWERS, pages()));
    }

    @Test
    void anUnfollowMustReachRelationshipsAndIntersections() {
        var question = new Question.Relationships(9, List.of(1L));
        var followed = new Answer.Relationships(
                List.of(new Answer.Relationship(1, Value.NONE, Value.HOLDS, false, false, false)));
        holds(story().read(5000, question, followed));
        breaks(Promise.P4, story().write(20, 1, UNFOLLOW, 9).read(5000, question, followed));

        var common = new Question.Walk(1, ListKind.COMMON_FOLLOWING, 2, 2);
        holds(threeFans().read(5000, common, pages(9)));
        breaks(Promise.P4, threeFans().write(20, 2, UNFOLLOW, 9).read(5000, common, pages(9)));
    }

    @Test
    void aWalkMustGiveEachStandingEntryOnceAndInOrder() {
        holds(threeFans().read(5000, FOLLOWERS, pages(3, 2, 1)));
        breaks(Promise.P5, threeFans().write(0, 4, FOLLOW, 9).read(5000, FOLLOWERS, pages(4, 3, 1)));
        breaks(Promise.P5, threeFans().read(5000, FOLLOWERS, pages(3, 2, 2, 1)));
        breaks(Promise.P5, threeFans().read(5000, FOLLOWERS, pages(3, 1, 2)));
    }

    @Test
    void onlyAnEntryThatMovedMayComeTwice() {
        var twice = new Answer.Pages(List.of(List.of(new Answer.Entry(1, 7), new Answer.Entry(1, 1))));
        holds(story().write(4000, 1, UNFOLLOW, 9).write(4100, 1, FOLLOW, 9).read(5000, FOLLOWERS, twice));
        breaks(Promise.P5, story().read(5000, FOLLOWERS, twice));
    }

    @Test
    void everyPageButTheLastMustBeFull() {
        breaks(Promise.P5, threeFans().read(5000, new Question.Walk(9, ListKind.FOLLOWERS, 3), pages(3, 2, 1)));
    }

    @Test
    void aFollowThatRacedABlockMustNotSurviveIt() {
        Supplier<Story> raced = () -> new Story().write(0, 9, BLOCK, 1).write(5, 1, FOLLOW, 9);
        holds(raced.get().read(5000, FOLLOWERS, pages()));
        breaks(Promise.P6, raced.get().read(5000, FOLLOWERS, pages(1)));
    }

    @Test
    void aFollowMustBeRefusedWhileABlockStands() {
        holds(story().write(20, 9, BLOCK, 1).write(40, 9, UNBLOCK, 1).write(60, 1, FOLLOW, 9));
        breaks(Promise.P6, story().write(20, 9, BLOCK, 1).write(60, 1, FOLLOW, 9));
    }

    @Test
    void aCompletedErasureMustLeaveNothingAndAdmitNothing() {
        Supplier<Story> erasing = () -> story().write(20, 9, ERASE, 9);
        holds(erasing.get().read(5000, FOLLOWING, pages(9)).read(6000, FOLLOWING, pages()));
        breaks(Promise.P6, erasing.get().sync(100).read(5000, FOLLOWING, pages(9)));
        breaks(Promise.P6, erasing.get().sync(100).write(200, 2, FOLLOW, 9));
    }

    @Test
    void onlyTheServerOrATokensShardExcusesAFailedRead() {
        holds(story().outage(100, "server").read(200, COUNTS, FAILED));
        holds(story().outage(100, "mysql-0").read(200, WRITER, 0, COUNTS, FAILED));
        breaks(Promise.P7, story().outage(100, "mysql-0").read(200, COUNTS, FAILED));
        breaks(Promise.P7, story().outage(100, "redis").read(200, WRITER, 0, COUNTS, FAILED));
        breaks(Promise.P7, story().outage(100, "server").read(2000, COUNTS, FAILED));
    }

    @Test
    void onlyAWriteThatNeedsTheDeadShardMayFailAndOnlyWith503() {
        String dead = AvailabilityCheck.shardOf(1);
        long elsewhere = LongStream.range(2, 99)
                .filter(user -> !AvailabilityCheck.shardOf(user).equals(dead))
                .findFirst()
                .orElseThrow();
        Supplier<Story> shardOut = () -> story().outage(100, dead);
        var follow = new Command(elsewhere, FOLLOW, 1);
        holds(shardOut.get().write(200, follow, UNAVAILABLE, false));
        breaks(Promise.P7, shardOut.get().write(200, new Command(elsewhere, UNFOLLOW, 1), UNAVAILABLE, false));
        breaks(Promise.P7, shardOut.get().write(200, follow, Status.unanswered("timed out"), false));
        breaks(Promise.P7, shardOut.get().write(200, follow, new Status(500, "", ""), false));
        breaks(Promise.P7, story().outage(100, "neo4j").write(200, follow, UNAVAILABLE, false));
    }

    @Test
    void anotherInstanceNeedsATokenToShowAFreshWrite() {
        holds(story().at("server-1").read(20, FOLLOWING, pages()));
        breaks(Promise.P4, story().at("server-1").read(20, WRITER, 0, FOLLOWING, pages()));
        breaks(Promise.P4, story().at("server-1").read(2100, FOLLOWING, pages()));
    }

    @Test
    void anInstanceThatIsOutExcusesLittleOnAnother() {
        var unfollow = new Command(1, UNFOLLOW, 9);
        Function<Fault.Kind, Story> otherIsOut = kind -> story().outage(100, kind, "server-1", 4000);
        holds(otherIsOut.apply(KILL).read(200, WRITER, 0, COUNTS, FAILED));
        holds(otherIsOut.apply(FREEZE).write(200, unfollow, UNAVAILABLE, false));
        breaks(Promise.P7, otherIsOut.apply(FREEZE).read(200, COUNTS, FAILED));
        breaks(Promise.P7, otherIsOut.apply(FREEZE).write(200, unfollow, Status.unanswered("timed out"), false));
        breaks(Promise.P7, otherIsOut.apply(KILL).write(200, unfollow, UNAVAILABLE, false));
    }

    @Test
    void aTakeoverMustBeQuickAndAMoveMustEnd() {
        breaks(Promise.P2, story().outage(100, KILL, "server-1", 10_001));
        breaks(Promise.P2, story().move(100, Map.of(), "it is still on"));
    }

    @Test
    void aMovedUserNeedsTheOldShardUntilTheMoveEndsAndTheNewOneFromItsStart() {
        String old = AvailabilityCheck.shardOf(1);
        var unfollow = new Command(1, UNFOLLOW, 9);
        BiFunction<Integer, String, Story> failsWithout = (at, shard) ->
                story().move(2000, Map.of(1L, "mysql-2")).outage(at, shard).write(at, unfollow, UNAVAILABLE, false);
        holds(failsWithout.apply(2500, old));
        holds(failsWithout.apply(2500, "mysql-2"));
        holds(failsWithout.apply(4000, "mysql-2"));
        breaks(Promise.P7, failsWithout.apply(100, "mysql-2"));
        breaks(Promise.P7, failsWithout.apply(4000, old));
        breaks(Promise.P7, failsWithout.apply(2500, "redis"));
        breaks(
                Promise.P7,
                story().move(100, Map.of(1L, old)).outage(100, "mysql-2").write(200, unfollow, UNAVAILABLE, false));
    }

    @Test
    void anAccountNamesTheReadAndTheWritesBehindIt() {
        assertThat(story().read(2100, FOLLOWERS, pages())
                        .violations()
                        .getFirst()
                        .toString())
                .contains("P4", "00:00:02.100", "left out 1", "1 FOLLOW 9: changed");
    }
}
