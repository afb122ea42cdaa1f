package dev.relation.match.plan;

import java.io.Serializable;
import java.util.List;

/** A number that depends on the users in the slots. Slot 0 holds the start user, and each nested loop has the next. */
public sealed interface Count extends Serializable {
    record Size(Choice choice) implements Count {}

    /** The loop sees one of each {@code times} arrangements that are symmetric. */
    record Sum(int slot, Choice choice, int times, Count body) implements Count {}

    /** Parts of the shape that the slots cut off from each other. The dearest is last. */
    record Product(List<Count> factors) implements Count {}

    record Power(Count base, int exponent) implements Count {}

    /** A count that depends on one slot, the key, and otherwise on none deeper than the scope, which may be -1. */
    record Memo(int scope, int key, Count count) implements Count {}

    /**
     * How many of the sources have the key's user among their targets. One walk over the sources, in the slot after the
     * key, gives that for every user at once. This is counting wedges.
     */
    record Table(int key, Candidates sources, Candidates targets) implements Count {}
}
