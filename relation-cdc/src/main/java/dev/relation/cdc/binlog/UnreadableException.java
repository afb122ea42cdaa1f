package dev.relation.cdc.binlog;

import org.jspecify.annotations.Nullable;

/** The binlog holds something that no retry will get past, so a copy that lacks it must be rebuilt. */
public final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnreadableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
