package dev.relation.client;

/** Why a call failed. */
public enum Refusal {
    /** An argument is wrong. The message names it. */
    INVALID,
    /** The two users are the same. */
    SELF,
    /** The bearer token is missing, wrong or expired. */
    UNAUTHENTICATED,
    /** The bearer token does not allow this. */
    FORBIDDEN,
    /** One of the two users blocks the other. */
    BLOCKED,
    /** There is no request to accept. */
    NO_REQUEST,
    /** The user follows, or has asked to follow, as many as one may. */
    FOLLOW_LIMIT,
    /** One of the users has been erased. */
    ERASED,
    /** The edge is no longer at the version that the command named. */
    VERSION_CONFLICT,
    TOO_LARGE,
    RATE_LIMITED,
    /** The service or a store did not answer in time. A write may or may not have happened. */
    UNAVAILABLE,
    /** Anything else, such as a fault in the server or an interrupt. A write may or may not have happened. */
    UNKNOWN
}
