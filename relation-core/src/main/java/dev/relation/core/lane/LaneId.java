package dev.relation.core.lane;

/**
 * Names a lane.
 *
 * @param target the shard whose follower table is fed; for the other copies, the same as {@code source}
 */
public record LaneId(Copy copy, int source, int target) {
    public static LaneId mirror(int source, int target) {
        return new LaneId(Copy.FOLLOWER, source, target);
    }

    /** The lane from a shard to any copy but the follower table. */
    public static LaneId of(Copy copy, int source) {
        return new LaneId(copy, source, source);
    }

    public static LaneId cache(int source) {
        return new LaneId(Copy.REDIS, source, source);
    }

    public static LaneId local(int source) {
        return new LaneId(Copy.LOCAL, source, source);
    }

    public static LaneId graph(int source) {
        return new LaneId(Copy.NEO4J, source, source);
    }

    @Override
    public String toString() {
        return "mysql-" + source + " -> " + copy.label() + (copy.equals(Copy.FOLLOWER) ? "-" + target : "");
    }
}
