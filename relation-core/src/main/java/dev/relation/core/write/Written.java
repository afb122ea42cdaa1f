package dev.relation.core.write;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Relationship;

/**
 * The answer to a {@link PairCommand}.
 *
 * @param version that of the edge written
 */
public record Written(boolean changed, Relationship relationship, long version, Token token) {
    public Written with(Token earlier) {
        return new Written(changed, relationship, version, token.and(earlier));
    }
}
