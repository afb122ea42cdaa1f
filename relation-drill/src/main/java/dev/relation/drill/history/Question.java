package dev.relation.drill.history;

import java.util.List;

/** What a read asks about a user. */
public sealed interface Question {
    long user();

    /** A walk through a whole list. Only the intersections of two users' lists have another user. */
    record Walk(long user, ListKind kind, long other, int limit) implements Question {
        public Walk(long user, ListKind kind, int limit) {
            this(user, kind, user, limit);
        }
    }

    record Counts(long user) implements Question {}

    record Relationships(long user, List<Long> others) implements Question {}
}
