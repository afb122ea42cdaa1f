package dev.relation.core.lane;

/**
 * One write to a row of {@code person}. A copy that wants the name reads it from the truth.
 *
 * @param erasedAt the time, if this write began the user's erasure, and else 0
 */
public record PersonChange(long user, long erasedAt) {}
