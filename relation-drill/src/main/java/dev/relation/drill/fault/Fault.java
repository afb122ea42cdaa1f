package dev.relation.drill.fault;

import java.time.Duration;
import java.util.Locale;

/**
 * One thing done to the stack.
 *
 * @param target a member of the stack, or the copy to rebuild
 * @param hold how long the member is left dead or frozen
 */
public record Fault(Kind kind, String target, Duration hold) {
    public enum Kind {
        KILL,
        FREEZE,
        /** SIGTERM. */
        STOP,
        WIPE,
        RESTORE,
        REBUILD
    }

    /** Such as {@code kill-redis}. */
    public String name() {
        return kind.name().toLowerCase(Locale.ROOT) + "-" + target;
    }

    /** Whether it leaves Redis or Neo4j dead or frozen for a time. */
    public boolean takesOutACopy() {
        return kind != Kind.REBUILD && (target.equals("redis") || target.equals("neo4j"));
    }

    @Override
    public String toString() {
        return hold.isZero() ? name() : name() + " for " + hold.toMillis() + " ms";
    }
}
