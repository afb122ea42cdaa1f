package dev.relation.core.refusal;

import java.util.Locale;

/** Why a call was refused. */
public enum Refusal {
    INVALID,
    SELF,
    UNAUTHENTICATED,
    FORBIDDEN,
    BLOCKED,
    NO_REQUEST,
    FOLLOW_LIMIT,
    ERASED,
    VERSION_CONFLICT,
    TOO_LARGE,
    RATE_LIMITED,
    UNAVAILABLE;

    /** The name that clients see. */
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
