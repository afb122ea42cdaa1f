package dev.relation.server.wiring;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.IntMath;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The settings of the core. docs/configuration.md describes them.
 *
 * @param maxStaleness how old an answer may be without a label
 * @param localCacheSize a third of the heap, if it is not given
 * @param selfRepairPeriod the rest between two comparisons of every copy with the truth
 */
@ConfigurationProperties("relation")
public record Settings(
        @DefaultValue("all") Role role,
        @DefaultValue("2s") Duration maxStaleness,
        @Nullable DataSize localCacheSize,
        @DefaultValue("1h") Duration selfRepairPeriod,
        @DefaultValue Limits limits) {
    /** What an instance does. */
    public enum Role {
        ALL,
        /** Answers calls, and runs no lanes or jobs but the lanes of its own memory. */
        SERVE,
        /** Runs lanes and jobs, and answers only an admin's operations. */
        REPLICATE
    }

    public Settings {
        // Any less, and answers would be labelled stale between two heartbeats.
        checkArgument(maxStaleness.toMillis() >= 1000, "relation.max-staleness must be at least 1s");
        checkArgument(selfRepairPeriod.toSeconds() >= 1, "relation.self-repair-period must be at least 1s");
        checkArgument(
                localCacheSize == null
                        || (localCacheSize.toMegabytes() >= 1
                                && localCacheSize.toBytes()
                                        < Runtime.getRuntime().maxMemory()),
                "relation.local-cache-size must be at least 1MB, and less than the heap");
    }

    long localCacheBytes() {
        return localCacheSize == null ? Runtime.getRuntime().maxMemory() / 3 : localCacheSize.toBytes();
    }

    public record Limits(
            @DefaultValue("10000") int follows,
            @DefaultValue("400") int followsPerDay,
            @DefaultValue("100") int requestsPerSecond,
            @DefaultValue("500") int deepPagesPerSecond,
            @DefaultValue("20000") int movedRowsPerSecond) {
        public Limits {
            checkArgument(follows >= 1, "relation.limits.follows must be at least 1");
            checkArgument(followsPerDay >= 1, "relation.limits.follows-per-day must be at least 1");
            checkArgument(requestsPerSecond >= 1, "relation.limits.requests-per-second must be at least 1");
            checkArgument(deepPagesPerSecond >= 1, "relation.limits.deep-pages-per-second must be at least 1");
            checkArgument(movedRowsPerSecond >= 1, "relation.limits.moved-rows-per-second must be at least 1");
        }

        /** An end user can save up two seconds' calls. */
        int requestBurst() {
            return IntMath.saturatedMultiply(requestsPerSecond, 2);
        }
    }
}
