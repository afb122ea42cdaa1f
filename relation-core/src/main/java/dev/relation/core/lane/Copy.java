package dev.relation.core.lane;

import dev.relation.core.refusal.RefusedException;
import java.util.Arrays;
import java.util.Locale;

/** What a lane feeds. */
public enum Copy {
    /** The follower table, with the counts. */
    FOLLOWER,
    REDIS,
    NEO4J,
    /** The memory of one instance, which runs these lanes whoever has the lease. */
    LOCAL,
    /** The topic of events. */
    KAFKA,
    SEARCH;

    /** Whether it is optional, and no read falls back on it, so that nothing waits for it unless asked to. */
    public boolean isOutlet() {
        return this == KAFKA || this == SEARCH;
    }

    /** Whether it is fed from the follower table as well. */
    public boolean isCache() {
        return this == REDIS || this == LOCAL;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Copy parse(String label) {
        return Arrays.stream(values())
                .filter(copy -> copy.label().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() ->
                        RefusedException.invalid("copy", "must be follower, redis, neo4j, local, kafka or search"));
    }
}
