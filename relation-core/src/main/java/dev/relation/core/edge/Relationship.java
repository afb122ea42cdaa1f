package dev.relation.core.edge;

/** All that holds between a user and {@code userId}, as the former sees it. */
public record Relationship(
        long userId,
        boolean following,
        boolean followedBy,
        boolean requested,
        boolean requestedBy,
        boolean blocking,
        boolean blockedBy,
        boolean muting) {

    public static Relationship of(long other, Link out, Link in) {
        return new Relationship(
                other,
                out.following(),
                in.following(),
                out.requested(),
                in.requested(),
                out.blocking(),
                in.blocking(),
                out.muting());
    }
}
