package dev.relation.core.store.count;

/** The lengths of a user's two lists of follows. */
public record Counts(long userId, long following, long followers) {}
