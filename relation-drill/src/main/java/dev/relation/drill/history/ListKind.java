package dev.relation.drill.history;

/** The paged reads of the API. */
public enum ListKind {
    FOLLOWING,
    FOLLOWERS,
    REQUESTED,
    REQUESTS,
    BLOCKING,
    MUTING,
    MUTUALS,
    COMMON_FOLLOWING,
    KNOWN_FOLLOWERS
}
