package dev.relation.stack.plan;

/** How a stack runs Redis. Its nodes are {@code redis}, {@code redis-1} and so on. */
public enum RedisShape {
    SINGLE(1, 0),
    /** Three primaries, each with a third of the keys. */
    CLUSTER(3, 0),
    /** A primary and a replica, watched by {@code sentinel}, {@code sentinel-1} and {@code sentinel-2}. */
    SENTINEL(2, 3);

    private final int nodes;
    final int sentinels;

    RedisShape(int nodes, int sentinels) {
        this.nodes = nodes;
        this.sentinels = sentinels;
    }

    public int nodes() {
        return nodes;
    }

    /** The nodes of a cluster talk to each other on ports of their own. */
    int ports() {
        return nodes + sentinels + (this == CLUSTER ? nodes : 0);
    }
}
