package dev.relation.stack.plan;

import dev.relation.stack.host.Loopback;
import java.util.Objects;

/**
 * A stack's row of ports: HTTP, gRPC, Redis, Neo4j, each first shard, the replica, the rest of Redis, the other
 * instances and the extras. Those come after room for every instance, so that adding either moves nothing.
 */
record Ports(int first, Shape shape) {
    private static final int BEFORE_SHARDS = 4;
    private static final int FOR_EXTRAS = 2 * Extra.values().length;

    Ports {
        int count = count(shape);
        if (first < 0 || first > 65536 - count) {
            throw new IllegalArgumentException("the port must be from 1 to " + (65536 - count) + ", not " + first);
        }
        first = first == Plan.FREE_PORTS ? Loopback.findFree(count) : first;
    }

    int http(int instance) {
        return first + (instance == 0 ? 0 : beforeInstances(shape) + 2 * (instance - 1));
    }

    /** The nodes come first, and then the sentinels or the cluster's bus. */
    int redis(int index) {
        Objects.checkIndex(index, shape.redis().ports());
        return first + (index == 0 ? 2 : beforeRedis(shape) + index - 1);
    }

    int neo4j() {
        return first + 3;
    }

    int shard(int shard) {
        return first + BEFORE_SHARDS + Objects.checkIndex(shard, shape.shards());
    }

    int replica() {
        return first + BEFORE_SHARDS + shape.shards();
    }

    /** Where clients reach it. The next port is for its own use. */
    int extra(Extra extra) {
        return first
                + beforeExtras(shape)
                + switch (extra) {
                    case KAFKA -> 0;
                    case SEARCH -> 2;
                };
    }

    /** The last port that further instances and extras could come to take. */
    int reach() {
        return first + beforeExtras(shape) + FOR_EXTRAS - 1;
    }

    int last() {
        return first + count(shape) - 1;
    }

    boolean contains(int port) {
        return first <= port && port <= last();
    }

    private static int beforeRedis(Shape shape) {
        return BEFORE_SHARDS + shape.shards() + (shape.replica() ? 1 : 0);
    }

    private static int beforeInstances(Shape shape) {
        return beforeRedis(shape) + shape.redis().ports() - 1;
    }

    private static int beforeExtras(Shape shape) {
        return beforeInstances(shape) + 2 * (Shape.MAX_INSTANCES - 1);
    }

    private static int count(Shape shape) {
        return shape.extras().isEmpty()
                ? beforeInstances(shape) + 2 * (shape.instances() - 1)
                : beforeExtras(shape) + FOR_EXTRAS;
    }
}
