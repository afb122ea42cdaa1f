package dev.relation.bulk.stage;

/** Bulk work cannot go on, for a reason that the message explains to the user. */
public final class BulkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BulkException(String message) {
        super(message);
    }

    public BulkException(String message, Throwable cause) {
        super(message, cause);
    }
}
