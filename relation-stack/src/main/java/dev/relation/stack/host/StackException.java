package dev.relation.stack.host;

/** A stack could not do what was asked. The message names the cause and is fit to show to a user. */
public final class StackException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StackException(String message) {
        super(message);
    }

    public StackException(String message, Throwable cause) {
        super(message, cause);
    }
}
