package dev.relation.client;

/** The size of the graph. {@code users} are those with a follow either way. */
public record Stats(long users, long follows) {}
