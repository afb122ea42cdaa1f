package dev.relation.bulk.stage;

import java.util.Locale;

/** What a row says: that one user follows, asks to follow, blocks or mutes another, or is private, or was erased. */
public enum Kind {
    FOLLOW(0),
    REQUEST(1),
    BLOCK(2),
    MUTE(3),
    PRIVATE(4),
    ERASED(5);

    private final byte code;
    private final String label = name().toLowerCase(Locale.ROOT);

    Kind(int code) {
        this.code = (byte) code;
    }

    /** The number in the {@code kind} column of a {@link Staging}. */
    byte code() {
        return code;
    }

    /** The word in the {@code kind} column of a file. */
    public String label() {
        return label;
    }

    public boolean isPair() {
        return this != PRIVATE && this != ERASED;
    }
}
