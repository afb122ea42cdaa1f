package dev.relation.core.read;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.store.Source;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ReadYourWritesTest extends ReadFixture {
    @Test
    void aTokenThatRedisHoldsIsAnsweredByRedis() {
        stand(Copy.REDIS, 11, Duration.ZERO);

        assertFresh(followers(WRITE), Source.REDIS);
    }

    @Test
    void aTokenThatNoCopyHoldsIsAnsweredByTheTruth() {
        assertFresh(following(WRITE), Source.MYSQL);
    }

    @Test
    void aReadOfFollowersWaitsForTheMirror() {
        assertFresh(waitingFor(Copy.FOLLOWER, () -> followers(WRITE)), Source.MYSQL);
    }

    @Test
    void aReadOfFollowersIsRefusedIfTheWriteNeverArrives() {
        assertRefused(Refusal.UNAVAILABLE, () -> followers(WRITE));
        assertThat(redis.calls.get() + neo4j.calls.get() + mysql.calls.get()).isZero();
    }

    @Test
    void redisHoldsANewFollowerOnlyOnceTheMirrorsChangeHasReachedIt() {
        List<Mark> relayed =
                board.streaming(LaneId.of(Copy.REDIS, 0)).orElseThrow().relayed();
        stand(Copy.FOLLOWER, 11, Duration.ZERO);
        Mark ahead = board.streaming(LaneId.mirror(0, 0)).orElseThrow().mark();
        board.post(LaneId.of(Copy.REDIS, 0), new Position.Streaming(1, "", ahead, relayed));

        assertFresh(following(WRITE), Source.REDIS);
        assertFresh(followers(WRITE), Source.MYSQL);
    }

    @Test
    void anAnswerThatWasCachedBeforeTheWriteIsNotServed() {
        following(Token.NONE);
        stand(Copy.REDIS, 11, Duration.ZERO);

        assertFresh(following(WRITE), Source.REDIS);
    }

    @Test
    void aCachedAnswerOfTheTruthDoesNotPassForALaterWrite() {
        redis.fail();
        neo4j.fail();
        following(Token.NONE);

        assertFresh(following(WRITE), Source.MYSQL);
    }

    @Test
    void aWriterSeesTheirOwnListAndCountWithoutAToken() {
        following(Token.NONE);
        writers.remember(USER, WRITE);

        assertFresh(following(Token.NONE), Source.MYSQL);
        assertFresh(reader.counts(List.of(USER), Consistency.ANY), Source.MYSQL);
        assertFresh(reader.counts(List.of(3L), Consistency.ANY), Source.REDIS);
    }

    @Test
    void aWriterWhoseShardIsDownGetsALabelledAnswer() {
        writers.remember(USER, WRITE);
        mysql.fail();

        assertStale(following(Token.NONE), Source.REDIS);
    }

    @Test
    void aPinnedReadIsRefusedRatherThanAnsweredWithoutTheWrite() {
        assertRefused(
                Refusal.UNAVAILABLE,
                () -> reader.list(USER, ListKind.FOLLOWING, FIRST, new Consistency(WRITE, Source.REDIS)));
        assertThat(redis.calls).hasValue(0);
    }

    @Test
    void aPinnedReadWaitsForItsStore() {
        assertFresh(
                waitingFor(
                        Copy.REDIS,
                        () -> reader.list(USER, ListKind.FOLLOWING, FIRST, new Consistency(WRITE, Source.REDIS))),
                Source.REDIS);
    }

    @Test
    void ifNeo4jAloneHoldsTheWriteAndFailsTheMirrorIsWaitedFor() {
        stand(Copy.NEO4J, 11, Duration.ZERO);
        neo4j.fail();

        assertFresh(waitingFor(Copy.FOLLOWER, () -> followers(WRITE)), Source.MYSQL);
    }

    @Test
    void aWriterSeesTheirWriteInACheckAndInAnIntersection() {
        writers.remember(USER, WRITE);

        assertFresh(reader.relationships(USER, List.of(7L), Consistency.ANY), Source.MYSQL);
        assertFresh(reader.intersection(USER, 1, Side.OUT, FIRST, Consistency.ANY), Source.MYSQL);
    }

    @Test
    void onlyAReadWithATokenAsksWhetherItsUserHasMoved() {
        following(Token.NONE);
        assertThat(settlings).hasValue(0);

        stand(Copy.NEO4J, 11, Duration.ZERO);
        following(WRITE);
        reader.intersection(USER, 1, Side.IN, FIRST, new Consistency(WRITE, null));
        assertThat(settlings).hasValue(2);
    }

    @Test
    void countsThatSpanShardsNeedBothShardsLanes() {
        assertThat(new Read.OfCounts(List.of(USER, 1L)).parts(slots)).hasSize(4);
    }

    /** The read must not end until the copy has the write. */
    private Answer<Page> waitingFor(Copy copy, Supplier<Answer<Page>> call) {
        CompletableFuture<Answer<Page>> read = Futures.start(call);
        await().during(Duration.ofMillis(100)).until(() -> !read.isDone());
        stand(copy, 11, Duration.ZERO);
        return read.join();
    }
}
