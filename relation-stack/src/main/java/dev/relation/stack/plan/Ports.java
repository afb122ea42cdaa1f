package dev.relation.stack.plan;

import dev.relation.stack.host.Loopback;
import java.util.Objects;

/**
 * A stack's row of ports: HTTP, gRPC, Redis, Neo4j, each first shard, the replica, the rest of Redis, and the other
 * instances. Those come last, so that adding one moves nothing.
 */
record Ports(int first, Shape shape) {
    private static final int BEFORE_SHARDS = 4;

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

    private static int count(Shape shape) {
        return beforeInstances(shape) + 2 * (shape.instances() - 1);
    }
}
