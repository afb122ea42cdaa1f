package dev.relation.core.lane;

import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;

/**
 * One write to a row of {@code following} (side OUT) or of {@code follower} (side IN).
 *
 * @param sequence counts the changes to that side of {@link #owner()}, without gaps; a change may leave the link as
 *     it was
 * @param before the link that the row held, or {@link Link#NONE} if there was no row
 * @param at the time of the write, which like its cause only {@code following} keeps
 */
public record EdgeChange(Side side, long sequence, Link before, Edge after, Cause cause, long at) {
    public EdgeChange(Side side, long sequence, Link before, Edge after) {
        this(side, sequence, before, after, Cause.USER, 0);
    }

    public long owner() {
        return after.pair().owner(side);
    }

    public long other() {
        return after.pair().other(side);
    }

    /** What this adds to the length of the owner's list of follows. */
    public int countDelta() {
        return after.link().followsMoreThan(before);
    }
}
