package dev.relation.core.read;

import dev.relation.core.consistency.Token;
import dev.relation.core.store.Source;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks of a read.
 *
 * @param token the writes that it must show
 * @param pin the one store to ask, if any
 */
public record Consistency(Token token, @Nullable Source pin) {
    public static final Consistency ANY = new Consistency(Token.NONE, null);
}
