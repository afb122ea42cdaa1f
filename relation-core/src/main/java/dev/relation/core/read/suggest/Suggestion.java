package dev.relation.core.read.suggest;

import java.util.List;

/**
 * An account to follow, and why. One that no friend follows is offered for being popular.
 *
 * @param followedBy up to three friends who follow it
 * @param followedByTotal how many friends were seen to follow it, within the bounds of {@link Suggester}
 */
public record Suggestion(long userId, long followers, List<Long> followedBy, int followedByTotal) {
    public boolean isPopular() {
        return followedBy.isEmpty();
    }
}
