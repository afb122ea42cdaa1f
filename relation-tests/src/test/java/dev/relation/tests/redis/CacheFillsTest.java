package dev.relation.tests.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.edge.Relationship;
import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CacheFillsTest {
    private static final long STAR = 0;

    @AutoClose
    private final Rig rig = Rig.patient();

    private final Model model = rig.model;
    private final CompletableFuture<Void> gate = new CompletableFuture<>();

    @BeforeEach
    void threeFans() {
        model.fans(STAR, 1, 3);
        rig.deliver();
    }

    /** A test that fails with fills at the gate would otherwise hold up all that follow. */
    @AfterEach
    void openGate() {
        gate.complete(null);
    }

    @Test
    void aListFillThatRacesAnUnfollowStoresTheUnfollow() {
        model.duringNextFill(() -> unfollow(2));

        assertThat(rig.followers(STAR, 5)).containsExactly(3L, 2L, 1L);

        rig.assertNoLoad(() -> assertThat(rig.followers(STAR, 5)).containsExactly(3L, 1L));
    }

    @Test
    void aPairFillThatRacesAnUnfollowStoresTheUnfollow() {
        model.duringNextFill(() -> unfollow(2));

        assertThat(follows(2)).isTrue();

        rig.assertNoLoad(() -> {
            assertThat(follows(2)).isFalse();
            assertThat(rig.cache.counts(List.of(2L))).containsExactly(model.counts(2));
        });
    }

    @Test
    void aPairFillDoesNotStoreWhatIsOlderThanTheHash() {
        model.duringNextFill(() -> {
            model.unfollow(2, STAR);
            assertThat(rig.cache.counts(List.of(2L))).containsExactly(model.counts(2));
        });
        assertThat(follows(2)).isTrue();

        rig.deliver();

        assertThat(follows(2)).isFalse();
    }

    @Test
    void aFillWhoseMarkerWasReplacedAnswersButStoresNothing() {
        model.duringNextFill(() -> {
            rig.redis().delete("relation:{0}:in:log");
            unfollow(2);
            assertThat(rig.cache.counts(List.of(STAR))).containsExactly(model.counts(STAR));
        });

        assertThat(rig.followers(STAR, 5)).containsExactly(3L, 2L, 1L);

        assertThat(rig.followers(STAR, 5)).containsExactly(3L, 1L);
    }

    @Test
    void aFillSucceedsWhileThousandsFollow() {
        model.fans(STAR, 4, 12_000);
        rig.deliver();
        model.duringNextFill(() -> {
            model.fans(STAR, 12_001, 15_000);
            unfollow(11_999);
        });
        assertThat(rig.followers(STAR, 1000)).startsWith(12_000L);

        rig.assertNoLoad(() -> assertThat(rig.followers(STAR, 1000)).startsWith(15_000L));
        assertThat(CacheLaneTest.differences(rig.cache.audit())).isEmpty();
    }

    @Test
    void aFillThatOverflowsItsLogStoresNothing() {
        model.duringNextFill(() -> {
            model.fans(STAR, 4, 6000);
            rig.deliver();
        });

        assertThat(rig.followers(STAR, 1)).containsExactly(3L);

        assertThat(rig.redis().opsForZSet().size("relation:{0}:in:log")).isEqualTo(5001);
        assertThat(rig.followers(STAR, 2)).containsExactly(6000L, 5999L);
        assertThat(model.loads()).isEqualTo(2);
    }

    @Test
    void aThousandMissesCostOneLoad() {
        AtomicInteger asked = new AtomicInteger();
        model.duringNextFill(() -> await().until(() -> asked.get() == 1000));

        var answers = Stream.generate(() -> Futures.start(() -> {
                    asked.incrementAndGet();
                    return rig.followers(STAR, 5);
                }))
                .limit(1000)
                .toList();

        assertThat(answers).allSatisfy(answer -> assertThat(answer.join()).containsExactly(3L, 2L, 1L));
        assertThat(model.loads()).isEqualTo(1);
    }

    @Test
    void aCallerIsNotGivenASnapshotFromBeforeAChangeThatItKnowsOf() {
        model.duringNextFill(gate::join);
        var early = Futures.start(() -> rig.followers(STAR, 5));
        await().until(() -> model.loads() == 1);
        unfollow(2);
        rig.redis().delete("relation:{0}:in:log");

        var late = Futures.start(() -> rig.followers(STAR, 5));
        await().until(() -> rig.redis().hasKey("relation:{0}:in:log"));
        gate.complete(null);

        assertThat(early.join()).containsExactly(3L, 2L, 1L);
        assertThat(late.join()).containsExactly(3L, 1L);
    }

    @Test
    void fillsBeyondTheLimitAreRefused() {
        model.duringEveryFill(gate::join);
        var running = LongStream.range(100, 228)
                .mapToObj(user -> Futures.start(() -> rig.followers(user, 5)))
                .toList();
        await().until(() -> model.loads() == 128);

        assertThatThrownBy(() -> rig.followers(STAR, 5)).hasMessage("The cache is busy filling");

        gate.complete(null);
        assertThat(running).allSatisfy(fill -> assertThat(fill).succeedsWithin(Duration.ofMinutes(1)));
        rig.assertRight(STAR, 1);
    }

    @Test
    void aDeadShardFailsMissesButNotHits() {
        rig.assertRight(STAR, 1);
        RefusedException dead = RefusedException.unavailable("The shard is dead");
        model.duringEveryFill(() -> {
            throw dead;
        });

        for (int i = 0; i < 20; i++) {
            assertThatThrownBy(() -> rig.followers(77, 5)).isSameAs(dead);
        }

        rig.assertRight(STAR, 1);
    }

    @Test
    void thePairsKeptForOneUserAreBounded() {
        for (long first = 1; first < 2500; first += 500) {
            List<Long> others = LongStream.range(first, first + 500).boxed().toList();
            List<Relationship> filled = rig.cache.relationships(STAR, others);

            rig.assertNoLoad(
                    () -> assertThat(rig.cache.relationships(STAR, others)).isEqualTo(filled));
            assertThat(rig.redis().opsForHash().size("relation:{0}:in:head")).isLessThanOrEqualTo(1003);
        }
    }

    private boolean follows(long fan) {
        return rig.cache.relationships(fan, List.of(STAR)).getFirst().following();
    }

    private void unfollow(long fan) {
        model.unfollow(fan, STAR);
        rig.deliver();
    }
}
