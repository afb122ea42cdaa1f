package dev.relation.core.write;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;

/**
 * The answer to a {@link PairCommand}.
 *
 * @param pair that of the edge written, as is the version
 */
public record Written(boolean changed, Relationship relationship, Pair pair, long version, Token token) {
    public Written with(Token earlier) {
        return new Written(changed, relationship, pair, version, token.and(earlier));
    }
}
