package dev.relation.drill.history;

/** The writes of the API. */
public enum Action {
    FOLLOW,
    UNFOLLOW,
    ACCEPT,
    REMOVE_FOLLOWER,
    BLOCK,
    UNBLOCK,
    MUTE,
    UNMUTE,
    GO_PRIVATE,
    GO_PUBLIC,
    RENAME,
    ERASE
}
