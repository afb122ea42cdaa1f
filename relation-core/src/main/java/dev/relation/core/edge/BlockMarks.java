package dev.relation.core.edge;

/**
 * What lets a block reach across two shards. Only {@code following} holds it.
 *
 * @param blockVersion the edge's version at its latest block, which no unblock clears
 * @param blockedBy whether the other user blocks this one
 * @param blockedByVersion the version of the other user's edge that {@code blockedBy} was taken from
 */
public record BlockMarks(long blockVersion, boolean blockedBy, long blockedByVersion) {
    public static final BlockMarks NONE = new BlockMarks(0, false, 0);
}
