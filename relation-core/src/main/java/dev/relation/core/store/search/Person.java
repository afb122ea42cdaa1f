package dev.relation.core.store.search;

import java.util.Map;

/**
 * All that search knows of a user.
 *
 * @param follows the time of each follow, by whom it goes to; empty for a user with no name, whom no search finds
 */
public record Person(long user, String name, Map<Long, Long> follows) {
    /** An import can take a user past the follow limit. Only this many of the newest are kept then. */
    public static final int MAX_FOLLOWS = 100_000;
}
