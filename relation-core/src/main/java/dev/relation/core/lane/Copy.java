package dev.relation.core.lane;

/**
 * What a lane feeds. An {@link dev.relation.core.reconcile.Outlet} may bring one of its own.
 *
 * @param label its name in calls, reports and metrics
 */
public record Copy(String label, Kind kind) {
    /** The follower table, with the counts. */
    public static final Copy FOLLOWER = new Copy("follower", Kind.MIRROR);

    public static final Copy REDIS = new Copy("redis", Kind.CACHE);
    public static final Copy NEO4J = new Copy("neo4j", Kind.GRAPH);

    /** The memory of one instance, which runs these lanes whoever has the lease. */
    public static final Copy LOCAL = new Copy("local", Kind.CACHE);

    public static final Copy KAFKA = new Copy("kafka", Kind.LOG);
    public static final Copy SEARCH = new Copy("search", Kind.INDEX);

    /** How a copy comes by its data, which decides when its lanes can resume. */
    public enum Kind {
        MIRROR,

        /** Filled from MySQL when it is read, and fed from the follower table as well. */
        CACHE,
        GRAPH,

        /** An outlet that holds only what its lanes have brought. */
        LOG,

        /** An outlet that reads the truth again for what has changed, and so may be ahead of its position. */
        INDEX
    }

    public boolean isOutlet() {
        return kind == Kind.LOG || kind == Kind.INDEX;
    }

    public boolean isCache() {
        return kind == Kind.CACHE;
    }
}
