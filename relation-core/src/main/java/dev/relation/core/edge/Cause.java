package dev.relation.core.edge;

/** What set off a change to an edge. */
public enum Cause {
    USER(0),
    IMPORT(1),
    /** The other user's block. */
    BLOCK(2),
    ERASURE(3),
    /** A request was to an account that is public, or has become so. */
    PUBLIC(4);

    private final int code;

    Cause(int code) {
        this.code = code;
    }

    /** The number that {@code following} keeps. */
    public int code() {
        return code;
    }

    public static Cause ofCode(int code) {
        for (Cause cause : values()) {
            if (cause.code == code) {
                return cause;
            }
        }
        throw new IllegalArgumentException("No cause has the code " + code);
    }
}
