package dev.relation.core.read;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.paging.Page;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.store.Source;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
        CompletableFuture<Answer<Page>> read = Futures.start(() -> followers(WRITE));
        await().during(Duration.ofMillis(100)).until(() -> !read.isDone());

        stand(Copy.FOLLOWER, 11, Duration.ZERO);

        assertFresh(read.join(), Source.MYSQL);
    }

    @Test
    void aReadOfFollowersIsRefusedIfTheWriteNeverArrives() {
        assertRefused(Refusal.UNAVAILABLE, () -> followers(WRITE));
        assertThat(redis.calls.get() + neo4j.calls.get() + mysql.calls.get()).isZero();
    }

    @Test
    void redisHoldsANewFollowerOnlyOnceTheMirrorsChangeHasReachedIt() {
        List<Mark> relayed = board.streaming(LaneId.cache(0)).orElseThrow().relayed();
        stand(Copy.FOLLOWER, 11, Duration.ZERO);
        Mark ahead = board.streaming(LaneId.mirror(0, 0)).orElseThrow().mark();
        board.post(LaneId.cache(0), new Position.Streaming(1, "", ahead, relayed));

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
}
