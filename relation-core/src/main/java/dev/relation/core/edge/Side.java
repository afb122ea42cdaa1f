package dev.relation.core.edge;

/** One user's half of their edges. Both halves live on that user's shard. */
public enum Side {
    /** Edges from the user: rows of {@code following}, the truth. */
    OUT,
    /** Edges to the user: rows of {@code follower}, the mirror. */
    IN
}
