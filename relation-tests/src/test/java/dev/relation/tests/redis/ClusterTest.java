package dev.relation.tests.redis;

import static dev.relation.tests.Patience.assertRefusedWithin;
import static dev.relation.tests.Patience.eventually;
import static dev.relation.tests.redis.CacheAuditTest.repairAll;
import static dev.relation.tests.redis.CacheLaneTest.differences;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.relation.core.refusal.RefusedException;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.RedisShape;
import io.lettuce.core.MigrateArgs;
import io.lettuce.core.cluster.SlotHash;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterTest {
    private static final Duration DEADLINE = Duration.ofMillis(500);
    private static final int NODES = 3;

    /** A user on each node. */
    private static final List<Long> STARS =
            IntStream.range(0, NODES).mapToObj(ClusterTest::userOn).toList();

    private static final long LOST = STARS.getFirst();
    private static final List<Long> SPARED = STARS.subList(1, NODES);
    private static final long FAN = 1000;

    @AutoClose
    private static final OwnRedis REDIS = new OwnRedis(RedisShape.CLUSTER);

    /** Also the first address that a client tries. */
    private final Member firstNode = REDIS.stack.member("redis");

    @AutoClose
    private final Rig rig = Rig.on(REDIS.stack, "spring.data.redis.timeout=" + DEADLINE.toMillis() + "ms");

    @BeforeEach
    void cachedStarsWithFiveFans() {
        STARS.forEach(star -> rig.model.fans(star, FAN, FAN + 4));
        rig.feedUntil(() -> assertRight(rig, STARS));
    }

    @AfterEach
    void mend() {
        firstNode.start();
    }

    @Test
    void theLaneKeepsEveryNodeCurrent() {
        unfollowAll(FAN);
        rig.deliver();
        rig.learn();

        rig.assertNoLoad(() -> assertRight(rig, STARS));
        assertThat(rig.cache.isUp()).isTrue();
    }

    @Test
    void countsFromSeveralNodesComeInTheOrderAsked() {
        List<Long> users =
                LongStream.range(0, 500).map(i -> i * 7 % 400).boxed().toList();
        Runnable read = () -> assertThat(rig.cache.counts(users))
                .isEqualTo(users.stream().map(rig.model::counts).toList());

        eventually(read);
        rig.assertNoLoad(read);
    }

    @Test
    void theAuditWalksAndRepairsEveryNode() {
        var audit = rig.cache.audit();
        assertThat(differences(audit)).isEmpty();
        for (int node = 0; node < NODES; node++) {
            String head = "relation:{" + STARS.get(node) + "}:in:head";
            REDIS.on(node, redis -> redis.hset(head, "count", "77"));
        }

        assertThat(differences(audit))
                .map(Object::toString)
                .containsExactlyInAnyOrderElementsOf(
                        STARS.stream().map(star -> "followers of " + star).toList());

        repairAll(audit);
        assertRight(rig, STARS);
    }

    @Test
    void aKilledNodeTakesOnlyItsOwnKeysAway() {
        firstNode.kill();
        assertOnlyItsKeysAreRefused();

        firstNode.start();

        rig.feedUntil(() -> assertRight(rig, STARS));
    }

    @Test
    void theLaneGoesOnAfterEveryNodeWasAwayForLongEnoughToOpenItsBreaker() {
        REDIS.stack.members().stream()
                .filter(member -> member.name().startsWith("redis"))
                .forEach(Member::kill);
        for (int batch = 0; batch < 10; batch++) {
            assertThatThrownBy(rig::deliver).isInstanceOf(RefusedException.class);
        }
        REDIS.stack.members().parallelStream()
                .filter(member -> member.name().startsWith("redis"))
                .forEach(Member::start);

        rig.feedUntil(() -> assertRight(rig, STARS));
    }

    @Test
    void aFrozenNodeTakesOnlyItsOwnKeysAwayAndServesNothingOldAfterwards() {
        try (Rig bystander = rig.another()) {
            eventually(() -> assertRight(bystander, STARS));
            firstNode.freeze();
            assertOnlyItsKeysAreRefused();

            // It starts during the outage, and takes the lane over knowing only the stored position.
            try (Rig successor = rig.another()) {
                eventually(() -> assertRight(successor, SPARED));
                firstNode.thaw();
                await().until(bystander.cache::isUp);
                bystander.learn();
                assertRefusedWithin(DEADLINE, () -> bystander.followers(LOST, 5));

                successor.feedUntil(() -> assertRight(successor, STARS));
            }

            bystander.learn();
            bystander.assertNoLoad(() -> eventually(() -> assertRight(bystander, STARS)));
        }
    }

    @Test
    void aSlotThatMovesAwayAndBackServesNothingOld() {
        moveSlot(0, 1, FAN);
        rig.feedUntil(() -> assertRight(rig, STARS));
        moveSlot(1, 0, FAN + 2);
        rig.feedUntil(() -> assertRight(rig, STARS));
    }

    /** The first change may still reach a frozen node from its socket, but the second is never sent. */
    private void assertOnlyItsKeysAreRefused() {
        assertRefusedWithin(DEADLINE.multipliedBy(2), () -> rig.followers(LOST, 5));
        unfollowAll(FAN + 1);
        rig.deliver();
        unfollowAll(FAN);
        assertTimeout(DEADLINE, () -> rig.deliver());
        rig.learn();

        for (int i = 0; i < 20; i++) {
            assertRefusedWithin(DEADLINE, () -> rig.followers(LOST, 5));
        }
        rig.assertNoLoad(() -> assertRight(rig, SPARED));
        assertThat(differences(rig.cache.audit())).isEmpty();
        assertThat(rig.cache.isUp()).isFalse();
    }

    /** As {@code redis-cli --cluster reshard} does, with a change halfway through the keys and one at the end. */
    private void moveSlot(int from, int to, long leaver) {
        int slot = SlotHash.getSlot(Long.toString(LOST));
        String source = REDIS.on(from, redis -> redis.clusterMyId());
        String target = REDIS.on(to, redis -> redis.clusterMyId());
        REDIS.on(to, redis -> redis.clusterSetSlotImporting(slot, source));
        REDIS.on(from, redis -> redis.clusterSetSlotMigrating(slot, target));
        List<String> keys = REDIS.on(from, redis -> redis.clusterGetKeysInSlot(slot, 100));

        migrate(from, to, keys.stream().filter(key -> key.endsWith("head")).toList());
        assertAChangeShowsOrReadsAreRefused(leaver);
        migrate(from, to, REDIS.on(from, redis -> redis.clusterGetKeysInSlot(slot, 100)));
        REDIS.on(to, redis -> redis.clusterSetSlotNode(slot, target));
        REDIS.on(from, redis -> redis.clusterSetSlotNode(slot, target));
        assertAChangeShowsOrReadsAreRefused(leaver + 1);
    }

    private static void migrate(int from, int to, List<String> keys) {
        Endpoint target = REDIS.endpoint(to);
        REDIS.on(
                from,
                redis -> redis.migrate(
                        target.host(),
                        target.port(),
                        0,
                        5000,
                        MigrateArgs.Builder.keys(keys).auth(target.password())));
    }

    private void assertAChangeShowsOrReadsAreRefused(long leaver) {
        unfollowAll(leaver);
        rig.deliver();
        rig.learn();
        rig.assertNoLoad(() -> rig.assertRight(STARS.getLast(), FAN));
        try {
            rig.assertRight(LOST, FAN);
        } catch (RefusedException e) {
            assertThat(e.isUnavailable()).isTrue();
        }
    }

    private void unfollowAll(long fan) {
        STARS.forEach(star -> rig.model.unfollow(fan, star));
    }

    private static void assertRight(Rig instance, List<Long> stars) {
        stars.forEach(star -> instance.assertRight(star, FAN));
    }

    private static long userOn(int node) {
        return LongStream.iterate(0, user -> user + 1)
                .filter(user -> SlotHash.getSlot(Long.toString(user)) * NODES / SlotHash.SLOT_COUNT == node)
                .skip(1)
                .findFirst()
                .orElseThrow();
    }
}
