package dev.relation.core.write;

/** What one user can do about another. */
public enum Action {
    /** Follows, or asks to if the other is private. */
    FOLLOW,
    /** Unfollows, or cancels the request. */
    UNFOLLOW,
    /** Accepts the other's request. */
    ACCEPT,
    /** Rejects the other's request, or ends their follow. */
    REMOVE_FOLLOWER,
    BLOCK,
    UNBLOCK,
    MUTE,
    UNMUTE
}
