package dev.relation.core.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.consistency.Token;
import dev.relation.core.guard.Futures;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.Source;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LocalCacheTest extends ReadFixture {
    @Test
    void aRepeatedReadIsAnsweredFromMemoryForASecond() {
        followers(Token.NONE);

        assertFresh(followers(Token.NONE), Source.LOCAL);
        await().atMost(LocalCache.LIFE.multipliedBy(3))
                .until(() -> followers(Token.NONE).source() == Source.REDIS);
    }

    @Test
    void aThousandMissesOnOneKeyCostOneLoad() {
        assertOneLoadThatTakes(Duration.ofMillis(1));
    }

    @Test
    void aThousandMissesOnOneKeyCostOneLoadEvenIfItOutlastsTheLifeOfAnEntry() {
        assertOneLoadThatTakes(LocalCache.LIFE.plusMillis(50));
    }

    @Test
    void aLoadThatBeganBeforeAClearIsNotServedAfterIt() {
        redis.onCall = cache::clear;
        followers(Token.NONE);

        assertFresh(followers(Token.NONE), Source.REDIS);
    }

    @Test
    void largeAnswersPushEachOtherOut() {
        var large = new PageRequest(Entry.TOP, PageRequest.MAX_LIMIT);
        LongFunction<Source> read = user ->
                reader.list(user, ListKind.FOLLOWING, large, Consistency.ANY).source();

        assertThat(LongStream.range(0, 400).mapToObj(i -> read.apply(i % 200)).filter(Source.LOCAL::equals))
                .hasSizeLessThan(100);
    }

    @Test
    void aReadWithATokenDoesNotWaitForAnothersLoad() {
        CountDownLatch slow = redis.hang();
        CompletableFuture<Answer<Page>> other = Futures.start(() -> following(Token.NONE));
        await().until(() -> redis.calls.get() == 1);

        assertFresh(following(WRITE), Source.MYSQL);
        slow.countDown();
        assertFresh(other.join(), Source.REDIS);
    }

    private void assertOneLoadThatTakes(Duration time) {
        CountDownLatch slow = redis.hang();
        Queue<Answer<Page>> answers = new ConcurrentLinkedQueue<>();
        List<Thread> readers = IntStream.range(0, 1000)
                .mapToObj(_ -> Thread.startVirtualThread(() -> answers.add(followers(Token.NONE))))
                .toList();
        await().during(time)
                .until(() -> readers.stream().allMatch(each -> each.getState() == Thread.State.TIMED_WAITING));

        slow.countDown();

        readers.forEach(Uninterruptibles::joinUninterruptibly);
        assertThat(answers).hasSize(1000);
        assertThat(redis.calls).hasValue(1);
    }

    @Test
    void anAnswerDoesNotOutliveItsSlotMap() {
        following(Token.NONE);
        assertFresh(following(Token.NONE), Source.LOCAL);

        layout = layout.with("newcomer");

        assertFresh(following(Token.NONE), Source.REDIS);
    }
}
