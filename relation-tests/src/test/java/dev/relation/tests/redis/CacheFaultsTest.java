package dev.relation.tests.redis;

import static dev.relation.tests.Patience.assertRefusedWithin;
import static dev.relation.tests.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.Position;
import dev.relation.stack.member.Member;
import dev.relation.tests.SharedStack;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.core.RedisCallback;

class CacheFaultsTest {
    private static final long STAR = 0;

    /** Ten times the cache's deadline, and far below the driver's own. */
    private static final Duration PROMPTLY = Duration.ofSeconds(2);

    private final Member redis = SharedStack.get().member("redis");

    @AutoClose
    private final Rig rig = Rig.withDefaults();

    @BeforeEach
    void threeCachedFans() {
        rig.model.fans(STAR, 1, 3);
        rig.model.takeChanges();
        eventually(() -> rig.assertRight(STAR, 1));
    }

    @AfterEach
    void mend() {
        redis.start();
    }

    @Test
    void aRestoredRedisServesNothingOld() {
        redis.backup();
        rig.model.unfollow(1, STAR);
        List<EdgeChange> unfollow = rig.model.takeChanges();
        eventually(() -> rig.deliver(unfollow));

        redis.restore();

        eventually(() -> rig.deliver(List.of()));
        assertThat(await().ignoreExceptions().until(() -> rig.redis().hasKey("relation:{0}:in:list"), _ -> true))
                .isTrue();
        eventually(() -> rig.assertRight(STAR, 1));
    }

    @Test
    void aFillThatSpansARestartAnswersButLeavesNothingOld() {
        rig.model.duringNextFill(() -> {
            redis.backup();
            rig.model.unfollow(1, STAR);
            List<EdgeChange> unfollow = rig.model.takeChanges();
            eventually(() -> rig.deliver(unfollow));
            redis.restore();
            await().until(rig.cache::isUp);
        });

        assertThat(rig.cache.relationships(1, List.of(STAR)).getFirst().following())
                .isTrue();

        eventually(() -> rig.assertRight(1, STAR));
    }

    @Test
    void aFrozenRedisRefusesWithinTheDeadlineAndRecovers() {
        Position before = rig.position();
        rig.model.unfollow(1, STAR);
        List<EdgeChange> unfollow = rig.model.takeChanges();

        redis.freeze();

        assertRefusedWithin(PROMPTLY, () -> rig.deliver(List.of()));
        assertRefusedWithin(PROMPTLY, () -> rig.deliver(unfollow));
        // If each waited for its deadline, these would take twenty seconds.
        assertRefusedWithin(Duration.ofSeconds(10), () -> {
            for (int i = 0; i < 100; i++) {
                assertRefusedWithin(PROMPTLY, () -> rig.followers(STAR, 5));
            }
            rig.followers(STAR, 5);
        });
        assertThat(rig.cache.isUp()).isFalse();
        assertThat(rig.position()).isEqualTo(before);

        // The script that timed out runs now, and then the lane repeats it.
        redis.thaw();

        eventually(() -> rig.deliver(unfollow));
        rig.assertNoLoad(() -> eventually(() -> rig.assertRight(STAR, 1)));
    }

    @Test
    void aKilledRedisRefusesAndIsUsedAgainWhenItIsBack() {
        redis.kill();

        assertRefusedWithin(PROMPTLY, () -> rig.followers(STAR, 5));
        assertRefusedWithin(PROMPTLY, () -> rig.deliver(List.of()));

        redis.start();
        eventually(() -> rig.assertRight(STAR, 1));
    }

    @Test
    void theCacheStartsWhileRedisIsDown() {
        redis.kill();
        try (Rig late = Rig.withDefaults()) {
            assertThat(late.cache.isUp()).isFalse();

            redis.start();

            eventually(() -> late.assertRight(STAR, 1));
        }
    }

    @Test
    void aReplicaIsNeitherReadNorFed() {
        String ownPort = Integer.toString(SharedStack.get().plan().redis().port());
        replicaOf("127.0.0.1", ownPort);
        try {
            assertThatThrownBy(() -> rig.followers(STAR, 5)).hasStackTraceContaining("is a replica");
            assertThatThrownBy(() -> rig.deliver(List.of())).hasStackTraceContaining("is a replica");
            rig.model.unfollow(1, STAR);
        } finally {
            replicaOf("NO", "ONE");
        }

        eventually(() -> rig.assertRight(STAR, 1));
    }

    private void replicaOf(String host, String port) {
        rig.redis().execute((RedisCallback<Object>) connection -> connection.execute(
                "REPLICAOF",
                rig.redis().getStringSerializer().serialize(host),
                rig.redis().getStringSerializer().serialize(port)));
    }
}
