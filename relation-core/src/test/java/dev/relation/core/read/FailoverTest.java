package dev.relation.core.read;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FailoverTest extends ReadFixture {
    @Test
    void redisAnswersWhileAllIsWell() {
        assertFresh(followers(Token.NONE), Source.REDIS);
        assertThat(neo4j.calls.get() + mysql.calls.get()).isZero();
    }

    @Test
    void neo4jStandsInForADeadRedis() {
        redis.fail();

        assertFresh(followers(Token.NONE), Source.NEO4J);
    }

    @Test
    void neo4jStandsInForARedisThatIsBehindUntilItHasCaughtUp() {
        stand(Copy.REDIS, 10, STALE);
        assertFresh(followers(Token.NONE), Source.NEO4J);

        stand(Copy.REDIS, 10, Duration.ZERO);
        assertFresh(following(Token.NONE), Source.REDIS);
    }

    @Test
    void whatOverflowsNeo4jGoesToMySql() {
        redis.fail();
        neo4j.fail();

        assertFresh(followers(Token.NONE), Source.MYSQL);
    }

    @Test
    void aFrozenNeo4jIsNotWaitedFor() {
        redis.fail();
        CountDownLatch frozen = neo4j.hang();

        assertFresh(followers(Token.NONE), Source.MYSQL);
        frozen.countDown();
    }

    @Test
    void aSlowNeo4jStillAnswersIfMySqlCannot() {
        redis.fail();
        CountDownLatch slow = neo4j.hang();
        mysql.onCall = () -> {
            slow.countDown();
            throw RefusedException.unavailable("down");
        };

        assertFresh(followers(Token.NONE), Source.NEO4J);
    }

    @Test
    void aCopyThatIsBeingRebuiltIsNeverAsked() {
        board.post(LaneId.of(Copy.REDIS, 0), Position.Rebuilding.anew());
        board.post(LaneId.of(Copy.NEO4J, 1), Position.Rebuilding.anew());

        assertFresh(followers(Token.NONE), Source.MYSQL);
        assertThat(redis.calls.get() + neo4j.calls.get()).isZero();
    }

    @Test
    void withEveryStoreDownAReadIsRefusedAndTheRefusalIsNotKept() {
        List.of(redis, neo4j, mysql).forEach(FakeStore::fail);
        assertRefused(Refusal.UNAVAILABLE, () -> followers(Token.NONE));

        redis.onCall = () -> {};
        assertFresh(followers(Token.NONE), Source.REDIS);
    }

    @Test
    void withTheShardDownRedisBearsTheLoadAndSaysHowStaleItIs() {
        STORED.forEach(copy -> stand(copy, 10, STALE));
        mysql.fail();

        for (Answer<Page> answer : List.of(following(Token.NONE), followers(Token.NONE))) {
            assertStale(answer, Source.REDIS);
            assertThat(answer.staleMs().orElseThrow()).isGreaterThanOrEqualTo(STALE.toMillis());
        }
        assertStale(followers(Token.NONE), Source.LOCAL);
    }

    @Test
    void theTruthIsFreshHoweverFarBehindTheLanesAre() {
        STORED.forEach(copy -> stand(copy, 10, STALE));

        assertFresh(following(Token.NONE), Source.MYSQL);
    }

    @Test
    void listsThatRedisDoesNotKeepComeFromMySql() {
        assertFresh(reader.list(USER, ListKind.BLOCKING, FIRST, Consistency.ANY), Source.MYSQL);
        assertThat(redis.calls).hasValue(0);
    }

    @Test
    void pagesPastWhatRedisKeepsGoToMySqlUnderALimit() {
        redis.keepsPages = false;
        LongConsumer readDeep = place -> assertFresh(
                reader.list(USER, ListKind.FOLLOWERS, new PageRequest(new Entry(place, place), 5), Consistency.ANY),
                Source.MYSQL);

        assertRefused(Refusal.RATE_LIMITED, () -> LongStream.range(0, 100).forEach(readDeep));
        assertThat(mysql.calls).hasValueBetween(DEEP_PAGES_PER_SECOND, 10);
    }

    @Test
    void aPinnedReadAsksNoOtherStore() {
        neo4j.fail();

        assertRefused(
                Refusal.UNAVAILABLE, () -> reader.counts(List.of(USER), new Consistency(Token.NONE, Source.NEO4J)));
        assertThat(redis.calls.get() + mysql.calls.get()).isZero();
    }

    @Test
    void anIntersectionIsMadeFromTheListsWhenNeo4jIsBehindOrDown() {
        Answer<Page> ofGraph = knownFollowers();
        stand(Copy.NEO4J, 10, STALE);
        Answer<Page> whileBehind = knownFollowers();
        stand(Copy.NEO4J, 10, Duration.ZERO);
        neo4j.fail();
        Answer<Page> whileDown = knownFollowers();

        assertFresh(ofGraph, Source.NEO4J);
        assertThat(List.of(whileBehind, whileDown)).allSatisfy(answer -> {
            assertFresh(answer, Source.REDIS);
            assertThat(answer.value()).isEqualTo(ofGraph.value());
        });
    }

    @Test
    void countsFromSeveralShardsComeInTheOrderAsked() {
        List<Long> users = List.of(1L, 2L, 1L, 4L, 3L);

        assertThat(reader.counts(users, Consistency.ANY).value())
                .extracting(Counts::userId)
                .isEqualTo(users);
        assertThat(redis.calls).hasValue(2);
    }

    @Test
    void aStoreThatHasFailedIsNotAskedAgainForTheSameRead() {
        List.of(redis, neo4j, mysql).forEach(FakeStore::fail);
        assertRefused(Refusal.UNAVAILABLE, () -> followers(Token.NONE));

        assertThat(List.of(redis, neo4j, mysql)).allMatch(store -> store.calls.get() == 1);
    }

    @Test
    void commonFollowsFromTheListsProbeTheOthersOwnFollows() {
        Answer<Page> common = reader.intersection(USER, 1, Side.OUT, FIRST, new Consistency(Token.NONE, Source.MYSQL));

        assertThat(common.value().items()).map(Entry::userId).containsExactly(8L, 7L);
        assertThat(reader.mutuals(USER, FIRST, Consistency.ANY).value().items())
                .map(Entry::userId)
                .containsExactly(8L);
    }

    private Answer<Page> knownFollowers() {
        cache.clear();
        return reader.intersection(USER, 1, Side.IN, FIRST, Consistency.ANY);
    }

    @Test
    void freshLanesVouchForNothingOnAnInstanceThatMayHaveMissedAMove() {
        confirmedAt = System.currentTimeMillis() - STALE.toMillis();

        assertFresh(following(Token.NONE), Source.MYSQL);
    }
}
