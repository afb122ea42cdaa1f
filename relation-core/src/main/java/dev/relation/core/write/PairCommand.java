package dev.relation.core.write;

import dev.relation.core.edge.Pair;
import dev.relation.core.write.receipt.Message;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * {@code user} does something about {@code other}, only if the edge to be written is at {@code ifVersion}.
 *
 * @param message where it stood in a log, if it came from one
 */
public record PairCommand(
        Action action,
        long user,
        long other,
        OptionalLong ifVersion,
        @Nullable Message message) {
    public PairCommand(Action action, long user, long other, OptionalLong ifVersion) {
        this(action, user, other, ifVersion, null);
    }

    public PairCommand(Action action, long user, long other) {
        this(action, user, other, OptionalLong.empty());
    }

    /** The edge that the action writes. */
    public Pair edge() {
        return action == Action.ACCEPT || action == Action.REMOVE_FOLLOWER
                ? new Pair(other, user)
                : new Pair(user, other);
    }

    public PairCommand from(Message message) {
        return new PairCommand(action, user, other, ifVersion, message);
    }
}
