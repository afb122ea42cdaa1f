package dev.relation.drill.fault;

import java.time.Duration;
import java.util.Locale;

/**
 * One thing done to the stack.
 *
 * @param target a member of the stack, {@link #REDIS_PRIMARY}, the copy to rebuild, or the topic to rewind
 * @param hold how long the member is left dead or frozen
 */
public record Fault(Kind kind, String target, Duration hold) {
    /** Whichever node the sentinels take for the primary at the time. */
    public static final String REDIS_PRIMARY = "redis-primary";

    public enum Kind {
        KILL,
        FREEZE,
        /** SIGTERM. */
        STOP,
        WIPE,
        RESTORE,
        REBUILD,
        /** Kills a shard, and brings its replica up in its place. */
        PROMOTE,
        /** Has Kafka deliver every command again. */
        REWIND
    }

    /** Such as {@code kill-redis}. */
    public String name() {
        return kind.name().toLowerCase(Locale.ROOT) + "-" + target;
    }

    /** Whether it leaves Redis or Neo4j dead or frozen for a time. */
    public boolean takesOutACopy() {
        return kind != Kind.REBUILD && (target.startsWith("redis") || target.equals("neo4j"));
    }

    public boolean takesOutAShard() {
        return target.startsWith("mysql");
    }

    public boolean takesOutAServer() {
        return target.startsWith("server");
    }

    @Override
    public String toString() {
        return hold.isZero() ? name() : name() + " for " + hold.toMillis() + " ms";
    }
}
