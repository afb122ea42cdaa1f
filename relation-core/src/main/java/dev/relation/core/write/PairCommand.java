package dev.relation.core.write;

import dev.relation.core.edge.Pair;
import java.util.OptionalLong;

/** {@code user} does something about {@code other}, only if the edge to be written is at {@code ifVersion}. */
public record PairCommand(Action action, long user, long other, OptionalLong ifVersion) {
    public PairCommand(Action action, long user, long other) {
        this(action, user, other, OptionalLong.empty());
    }

    /** The edge that the action writes. */
    public Pair edge() {
        return action == Action.ACCEPT || action == Action.REMOVE_FOLLOWER
                ? new Pair(other, user)
                : new Pair(user, other);
    }
}
