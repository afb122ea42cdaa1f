package dev.relation.core.lane;

import dev.relation.core.shard.Layout;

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

    @Override
    public String toString() {
        return Layout.nameOf(source) + " -> " + copy.label() + (copy.equals(Copy.FOLLOWER) ? "-" + target : "");
    }
}
