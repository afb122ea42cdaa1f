package dev.relation.core.edge;

/** The relations that one user can have to another. */
public enum RelationKind {
    FOLLOW(1),
    /** Ending either a follow or a request ends both, so they share a bit. */
    REQUEST(1),
    BLOCK(2),
    MUTE(4);

    private final int bit;

    RelationKind(int bit) {
        this.bit = bit;
    }

    /** Its place in {@link Marks#undone()}. */
    int bit() {
        return bit;
    }

    /** Whether the link has this relation, or the follow that a request asks for. */
    public boolean isMetBy(Link link) {
        return switch (this) {
            case FOLLOW -> link.following();
            case REQUEST -> link.state() != FollowState.NONE;
            case BLOCK -> link.blocking();
            case MUTE -> link.muting();
        };
    }
}
