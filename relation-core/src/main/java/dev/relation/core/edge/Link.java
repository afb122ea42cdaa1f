package dev.relation.core.edge;

import java.util.List;
import java.util.stream.IntStream;

/** What one user does to another: the part of an edge that every copy holds. The time of what does not hold is 0. */
public record Link(
        FollowState state, long since, boolean blocking, long blockingSince, boolean muting, long mutingSince) {
    public static final Link NONE = new Link(FollowState.NONE, 0, false, 0, false, 0);

    private static final int STATE = 3;
    private static final int BLOCKING = 4;
    private static final int MUTING = 8;
    private static final List<Link> BY_FLAGS = IntStream.range(0, 2 * MUTING)
            .mapToObj(flags -> new Link(
                    FollowState.ofCode(Math.min(flags & STATE, 2)),
                    0,
                    (flags & BLOCKING) != 0,
                    0,
                    (flags & MUTING) != 0,
                    0))
            .toList();

    public Link {
        since = state == FollowState.NONE ? 0 : since;
        blockingSince = blocking ? blockingSince : 0;
        mutingSince = muting ? mutingSince : 0;
    }

    /** A link whose times are 0. */
    public static Link ofFlags(int flags) {
        return BY_FLAGS.get(flags & (STATE | BLOCKING | MUTING));
    }

    /** All but the times: the code of the state, plus 4 for blocking and 8 for muting. */
    public byte flags() {
        return (byte) (state.code() | (blocking ? BLOCKING : 0) | (muting ? MUTING : 0));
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

    public Link withSince(long time) {
        return new Link(state, time, blocking, blockingSince, muting, mutingSince);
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
