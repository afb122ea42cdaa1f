package dev.relation.core.store.count;

/**
 * A user's row of {@code follower_count}, with their following count from {@code account}.
 *
 * @param sequence counts the changes to the user's rows of the follower table
 * @param followsAnyone what the totals last took {@code following > 0} to be
 */
public record Tally(long userId, long following, long followers, long sequence, boolean followsAnyone) {
    /** What this user adds to the totals. */
    public Stats share() {
        return new Stats(followers > 0 || followsAnyone ? 1 : 0, followers);
    }
}
