package dev.relation.match.plan;

import dev.relation.match.pattern.Tie;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A set of users: those in {@code from} to whom the user in the slot has the tie. With no {@code from} it is that user's
 * list. Equal sets are worked out once, and again only when their deepest slot changes. That is all there is to removing
 * common intersections and to hoisting them out of loops.
 *
 * @param tie a link, a gap, or a rank alone
 */
public record Candidates(@Nullable Candidates from, int slot, Tie tie) implements Serializable {
    /** The list that the others narrow. */
    public Candidates first() {
        return from == null ? this : from.first();
    }

    public int deepest() {
        return from == null ? slot : Math.max(slot, from.deepest());
    }

    /** Whether it narrows the start user's list, for which there is a cache of triangles. */
    public boolean isLocal() {
        return from != null && first().slot == 0;
    }
}
