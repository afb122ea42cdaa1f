package dev.relation.bench.load;

/** A call failed, went unanswered, or was answered with something untrue. */
public final class WrongAnswer extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean unavailable;

    public WrongAnswer(String message) {
        this(message, false);
    }

    WrongAnswer(String message, boolean unavailable) {
        super(message);
        this.unavailable = unavailable;
    }

    boolean isUnavailable() {
        return unavailable;
    }
}
