package dev.relation.core.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Edge;
import dev.relation.core.refusal.RefusedException;

/** How a command ended. */
public sealed interface Outcome {
    /** The edge afterwards, which has {@code changed} if its link is another than before. */
    record Done(Edge edge, boolean changed, Token token) implements Outcome {}

    record Refused(RefusedException reason) implements Outcome {}

    @CanIgnoreReturnValue
    default Done orThrow() {
        return switch (this) {
            case Done done -> done;
            case Refused(RefusedException reason) -> throw reason;
        };
    }
}
