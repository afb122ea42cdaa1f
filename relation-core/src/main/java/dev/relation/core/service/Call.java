package dev.relation.core.service;

import dev.relation.core.access.Caller;
import dev.relation.core.access.Policy;
import dev.relation.core.consistency.Token;
import dev.relation.core.read.Consistency;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Source;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every call carries besides its arguments.
 *
 * @param token writes that a read must show, and that a write's own token must stand for too
 * @param pin the one store that a read may ask, which only an admin may name
 */
public record Call(Caller caller, Token token, @Nullable Source pin) {
    public Call {
        if (pin != null) {
            Policy.requireAdmin(caller);
        }
    }

    /** Reads the values of {@code Relation-Token} and {@code Relation-Source}. */
    public static Call of(Caller caller, @Nullable String token, @Nullable String source) {
        return new Call(caller, Token.parse(token), source == null || source.isEmpty() ? null : pinOf(source));
    }

    Consistency consistency() {
        return new Consistency(token, pin);
    }

    private static Source pinOf(String label) {
        return Stream.of(Source.MYSQL, Source.REDIS, Source.NEO4J)
                .filter(source -> source.label().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> RefusedException.invalid("Relation-Source", "must be mysql, redis or neo4j"));
    }
}
