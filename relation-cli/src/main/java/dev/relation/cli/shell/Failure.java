package dev.relation.cli.shell;

/** A command failed for a reason that its message explains to the user. Wrong usage is an illegal argument instead. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }
}
