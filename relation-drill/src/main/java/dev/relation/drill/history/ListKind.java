package dev.relation.drill.history;

import java.util.List;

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
    KNOWN_FOLLOWERS;

    public static final List<ListKind> ONLY_IN_MYSQL = List.of(REQUESTED, REQUESTS, BLOCKING, MUTING);
}
