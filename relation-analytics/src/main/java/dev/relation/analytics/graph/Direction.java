package dev.relation.analytics.graph;

/** Which of a vertex's edges count. */
public enum Direction {
    IN,
    OUT,
    BOTH
}
