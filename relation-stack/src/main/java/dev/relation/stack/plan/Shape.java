package dev.relation.stack.plan;

import com.google.common.collect.Sets;
import java.util.Set;

/**
 * What a stack is made of.
 *
 * @param shards the MySQL servers that it was created with
 * @param instances how many servers
 * @param replica whether {@code mysql-0} has a semi-synchronous replica
 * @param graph whether it has a Neo4j
 * @param extras its optional stores
 */
public record Shape(int shards, int instances, RedisShape redis, boolean replica, boolean graph, Set<Extra> extras) {
    public static final int DEFAULT_SHARDS = 2;
    public static final int MAX_SHARDS = 16;
    public static final int MAX_INSTANCES = 8;
    public static final Shape DEFAULT = new Shape(DEFAULT_SHARDS, 1, RedisShape.SINGLE, false, true, Set.of());

    public Shape {
        if (shards < 1 || shards > MAX_SHARDS) {
            throw new IllegalArgumentException("a stack has 1 to " + MAX_SHARDS + " shards, not " + shards);
        }
        if (instances < 1 || instances > MAX_INSTANCES) {
            throw new IllegalArgumentException("a stack has 1 to " + MAX_INSTANCES + " instances, not " + instances);
        }
        extras = Sets.immutableEnumSet(extras);
    }

    public boolean has(Extra extra) {
        return extras.contains(extra);
    }

    /** The name of one of several alike: {@code server}, {@code server-1} and so on. */
    public static String name(String kind, int index) {
        return index == 0 ? kind : kind + "-" + index;
    }
}
