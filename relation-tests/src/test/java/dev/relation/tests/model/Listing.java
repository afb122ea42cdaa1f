package dev.relation.tests.model;

import java.util.Locale;

/** Every read that answers with a page. */
enum Listing {
    FOLLOWING,
    FOLLOWERS,
    REQUESTS,
    REQUESTED,
    BLOCKING,
    MUTING,
    MUTUALS,
    COMMON_FOLLOWING,
    KNOWN_FOLLOWERS;

    boolean namesAnother() {
        return this == COMMON_FOLLOWING || this == KNOWN_FOLLOWERS;
    }

    boolean hasTotal() {
        return this == MUTUALS || namesAnother();
    }

    String path() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
