package dev.relation.tests.redis;

import static dev.relation.tests.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.refusal.RefusedException;
import dev.relation.stack.plan.RedisShape;
import io.lettuce.core.KillArgs;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SentinelTest {
    private static final long STAR = 0;
    private static final String HEAD = "relation:{0}:in:head";
    private static final int PRIMARY = 0;
    private static final int REPLICA = 1;

    @AutoClose
    private static final OwnRedis REDIS = new OwnRedis(RedisShape.SENTINEL);

    @AutoClose
    private final Rig rig = Rig.on(REDIS.stack, "spring.data.redis.timeout=500ms");

    @AutoClose
    private final Rig bystander = rig.another();

    @Test
    void neitherAPromotedReplicaNorTheFormerPrimaryServesAnythingOld() {
        rig.model.fans(STAR, 1, 3);
        rig.feedUntil(() -> rig.assertRight(STAR, 1));
        bystander.learn();
        eventually(() -> bystander.assertRight(STAR, 1));
        await().until(() -> "3".equals(countOn(REPLICA)));

        cutOffTheReplica();
        rig.model.unfollow(1, STAR);
        rig.feedUntil(() -> rig.assertRight(STAR, 1));
        assertThat(countOn(REPLICA)).isEqualTo("3");
        REDIS.stack.member("redis").freeze();

        rig.feedUntil(() -> rig.assertRight(STAR, 1));
        rig.model.unfollow(2, STAR);
        rig.feedUntil(() -> rig.assertRight(STAR, 2));
        assertThat(countOn(REPLICA)).isEqualTo("1");

        // The bystander has made no call since, so it is still connected to the former primary.
        REDIS.stack.member("redis").thaw();
        bystander.learn();

        assertThatThrownBy(() -> bystander.followers(STAR, 5))
                .isInstanceOf(RefusedException.class)
                .hasStackTraceContaining("not the one that the lane feeds");
        assertThat(countOn(PRIMARY)).isEqualTo("2");
        eventually(() -> bystander.assertRight(STAR, 2));
    }

    /** Frozen, it would still get the changes from its socket. */
    private static void cutOffTheReplica() {
        REDIS.on(REPLICA, redis -> redis.configSet("masterauth", "outdated"));
        REDIS.on(PRIMARY, redis -> redis.clientKill(KillArgs.Builder.typeSlave()));
    }

    private static String countOn(int node) {
        return REDIS.on(node, redis -> redis.hget(HEAD, "count"));
    }
}
