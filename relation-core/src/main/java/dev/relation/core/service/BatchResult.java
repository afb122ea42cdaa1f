package dev.relation.core.service;

import dev.relation.core.consistency.Token;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.Written;
import java.util.List;

/**
 * The answer to a batch.
 *
 * @param results one for each command, in order
 * @param token stands for all of them
 */
public record BatchResult(List<Item> results, Token token) {
    public sealed interface Item {
        /** Whether a store was out, so that the command may or may not have happened. */
        default boolean isInDoubt() {
            return this instanceof Refused(RefusedException reason) && reason.isUnavailable();
        }
    }

    public record Applied(Written written) implements Item {}

    public record Refused(RefusedException reason) implements Item {}
}
