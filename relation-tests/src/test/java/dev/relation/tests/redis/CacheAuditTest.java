package dev.relation.tests.redis;

import static dev.relation.tests.redis.CacheLaneTest.differences;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import dev.relation.core.reconcile.Audit;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.core.RedisCallback;

class CacheAuditTest {
    private static final long STAR = 0;

    @AutoClose
    private final Rig rig = Rig.patient();

    private final Audit<?> audit = rig.cache.audit();

    @BeforeEach
    void fourCachedUsers() {
        rig.model.fans(STAR, 1, 3);
        rig.deliver();
        assertAllRight();
    }

    @Test
    void findsAndRepairsDamage() {
        assertThat(differences(audit)).isEmpty();
        rig.redis().opsForZSet().removeRange("relation:{0}:in:list", 0, 0);
        rig.redis().opsForHash().put("relation:{1}:out:head", "count", "7");
        rig.redis().opsForHash().put("relation:{2}:in:head", "seq", "99");
        rig.redis().execute((RedisCallback<Boolean>) redis -> redis.hashCommands()
                .hSet("relation:{3}:out:head".getBytes(US_ASCII), Longs.toByteArray(STAR), new byte[] {0}));

        assertThat(differences(audit))
                .map(Object::toString)
                .containsExactlyInAnyOrder("followers of 0", "following of 1", "followers of 2", "following of 3");

        repairAll(audit);
        assertThat(differences(audit)).isEmpty();
        assertAllRight();
    }

    @Test
    void numbersADifferenceWithTheSequenceOfTheTruth() {
        rig.model.follow(4, STAR, 4);
        assertThat(differingOf(audit, STAR).values()).containsExactly(4L);

        rig.deliver();
        assertThat(differingOf(audit, STAR)).isEmpty();
    }

    @Test
    void walksMoreKeysThanOneScanGives() {
        for (long first = 1000; first < 2500; first += 500) {
            rig.cache.counts(LongStream.range(first, first + 500).boxed().toList());
        }

        assertThat(audit.keys().flatMap(List::stream).map(Object::toString).toList())
                .containsAll(LongStream.range(1000, 2500)
                        .mapToObj(user -> "followers of " + user)
                        .toList());
    }

    @Test
    void aKeyOfTheWrongTypeStopsNeitherReadsNorTheLane() {
        List<String> keys = List.of("relation:{0}:in:list", "relation:{0}:in:head", "relation:{0}:in:log");
        keys.forEach(key -> rig.redis().opsForValue().set(key, "text"));
        rig.assertRight(STAR, 1);

        keys.forEach(key -> rig.redis().opsForValue().set(key, "text"));
        rig.model.unfollow(1, STAR);
        rig.deliver();
        rig.assertRight(STAR, 1);
    }

    private void assertAllRight() {
        LongStream.rangeClosed(0, 3).forEach(user -> rig.assertRight(user, STAR));
    }

    private static <K> Map<K, Long> differingOf(Audit<K> audit, long user) {
        return audit.differing(audit.keysOf(user).flatMap(List::stream).toList());
    }

    static <K> void repairAll(Audit<K> audit) {
        audit.repair(differences(audit));
    }
}
