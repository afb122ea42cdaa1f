package dev.relation.core.write.rule;

import dev.relation.core.edge.Link;

/**
 * What the rules need to know of the user whose edge changes.
 *
 * @param sequence the version that the user's latest changed edge took
 */
public record Account(long userId, long sequence, long following, long requested) {
    /** The account after one of its edges was written. */
    Account after(Link before, Link after) {
        return new Account(
                userId,
                sequence + 1,
                following + after.followsMoreThan(before),
                requested + (after.requested() ? 1 : 0) - (before.requested() ? 1 : 0));
    }
}
