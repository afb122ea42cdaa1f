package dev.relation.match.pattern;

import java.io.Serializable;

/**
 * What a pattern allows between two users, as seen from the first: which follows stand between them, and how the second
 * ranks beside the first. Edges, gaps, distinctness and broken symmetry are all ties, so one planner serves them all.
 */
public record Tie(int bits) implements Serializable {
    /** The states of a pair are 0 for no follow, these two, and their sum. Each has a bit of that number. */
    public static final int OUT = 1;

    public static final int IN = 2;

    private static final int NONE = 1;
    private static final int ONLY_OUT = 1 << OUT;
    private static final int ONLY_IN = 1 << IN;
    private static final int BOTH = 1 << (OUT + IN);
    private static final int STATES = NONE | ONLY_OUT | ONLY_IN | BOTH;
    private static final int LOWER = 16;
    private static final int SAME = 32;
    private static final int HIGHER = 64;
    private static final int RANKS = LOWER | SAME | HIGHER;

    public static final Tie FREE = new Tie(STATES | RANKS);
    public static final Tie DISTINCT = new Tie(STATES | LOWER | HIGHER);
    public static final Tie ABOVE = new Tie(STATES | HIGHER);
    public static final Tie BELOW = new Tie(STATES | LOWER);
    public static final Tie GAP = new Tie(NONE | RANKS);
    public static final Tie LINK = new Tie(ONLY_OUT | ONLY_IN | BOTH | LOWER | HIGHER);
    public static final Tie FOLLOWS = new Tie(ONLY_OUT | BOTH | LOWER | HIGHER);

    public Tie and(Tie other) {
        return new Tie(bits & other.bits);
    }

    /** As seen from the second user. */
    public Tie reversed() {
        return new Tie((bits & (NONE | BOTH | SAME))
                | (bits & ONLY_OUT) << 1
                | (bits & ONLY_IN) >> 1
                | (bits & LOWER) << 2
                | (bits & HIGHER) >> 2);
    }

    /** With no follow beyond those that it asks for. A link that names no direction stays as it is. */
    public Tie induced() {
        int states = bits & STATES;
        return states == (LINK.bits & STATES) ? this : new Tie(Integer.lowestOneBit(states) | (bits & RANKS));
    }

    /** Only what this link says of follows. */
    public Tie unranked() {
        return new Tie(bits | LOWER | HIGHER);
    }

    public boolean allows(int state) {
        return (bits >> state & 1) != 0;
    }

    public boolean allowsSame() {
        return (bits & SAME) != 0;
    }

    public boolean isAbove() {
        return (bits & RANKS) == HIGHER;
    }

    public boolean isBelow() {
        return (bits & RANKS) == LOWER;
    }

    public boolean isRanked() {
        return isAbove() || isBelow();
    }

    public boolean isLink() {
        return (bits & NONE) == 0;
    }

    public boolean isGap() {
        return (bits & STATES) == NONE;
    }

    public boolean isFree() {
        return bits == FREE.bits;
    }

    public boolean isImpossible() {
        return (bits & STATES) == 0 || (bits & RANKS) == 0;
    }

    public boolean implies(Tie other) {
        return (bits & ~other.bits) == 0;
    }
}
