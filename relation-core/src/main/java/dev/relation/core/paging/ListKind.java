package dev.relation.core.paging;

import dev.relation.core.edge.Side;

/** The lists that each user has. */
public enum ListKind {
    FOLLOWING(Side.OUT),
    FOLLOWERS(Side.IN),
    /** Requests sent. */
    REQUESTED(Side.OUT),
    /** Requests received. */
    REQUESTS(Side.IN),
    BLOCKING(Side.OUT),
    MUTING(Side.OUT);

    private final Side side;

    ListKind(Side side) {
        this.side = side;
    }

    public static ListKind follows(Side side) {
        return side == Side.OUT ? FOLLOWING : FOLLOWERS;
    }

    public Side side() {
        return side;
    }

    /** Whether this is a list of follows, which others may see and Redis holds. */
    public boolean isFollows() {
        return this == FOLLOWING || this == FOLLOWERS;
    }
}
