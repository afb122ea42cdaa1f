package dev.relation.redis;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code relation.redis}.
 *
 * @param listCap how many of a list's newest entries Redis keeps
 * @param ttl how long an entry lives, give or take a fifth
 * @param maxFills how many misses one instance loads from MySQL at once
 */
@ConfigurationProperties("relation.redis")
record RedisSettings(
        @DefaultValue("10000") int listCap,
        @DefaultValue("1h") Duration ttl,
        @DefaultValue("128") int maxFills) {
    /** One script stores a list, and Redis serves nobody else meanwhile. */
    private static final int MAX_LIST_CAP = 50_000;

    RedisSettings {
        checkArgument(
                listCap >= 1 && listCap <= MAX_LIST_CAP, "relation.redis.list-cap must be from 1 to %s", MAX_LIST_CAP);
        checkArgument(ttl.toSeconds() >= 1, "relation.redis.ttl must be at least 1s");
        checkArgument(maxFills >= 1, "relation.redis.max-fills must be at least 1");
    }

    /** A different life each time, so that entries that were filled together do not expire together. */
    long jitteredTtlMillis() {
        return (long) (ttl.toMillis() * ThreadLocalRandom.current().nextDouble(0.8, 1.2));
    }
}
