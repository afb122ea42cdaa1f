package dev.relation.core.edge;

/** What one user does to another: the part of an edge that every copy holds. The time of what does not hold is 0. */
public record Link(
        FollowState state, long since, boolean blocking, long blockingSince, boolean muting, long mutingSince) {
    public static final Link NONE = new Link(FollowState.NONE, 0, false, 0, false, 0);

    public Link {
        since = state == FollowState.NONE ? 0 : since;
        blockingSince = blocking ? blockingSince : 0;
        mutingSince = muting ? mutingSince : 0;
    }

    public boolean following() {
        return state == FollowState.FOLLOWING;
    }

    public boolean requested() {
        return state == FollowState.REQUESTED;
    }

    /** What a change from {@code before} to this adds to a count of follows. */
    public int followsMoreThan(Link before) {
        return (following() ? 1 : 0) - (before.following() ? 1 : 0);
    }

    public Link withState(FollowState next, long now) {
        return next == state ? this : new Link(next, now, blocking, blockingSince, muting, mutingSince);
    }

    public Link ended() {
        return withState(FollowState.NONE, 0);
    }

    public Link withBlocking(boolean next, long now) {
        return next == blocking ? this : new Link(state, since, next, now, muting, mutingSince);
    }

    public Link withMuting(boolean next, long now) {
        return next == muting ? this : new Link(state, since, blocking, blockingSince, next, now);
    }
}
