package dev.relation.drill.history;

/** The state of one user's follow, block or mute of another. Only a follow can be requested. */
public enum Value {
    NONE,
    REQUESTED,
    HOLDS;

    public static Value of(boolean holds, boolean requested) {
        return holds ? HOLDS : requested ? REQUESTED : NONE;
    }
}
