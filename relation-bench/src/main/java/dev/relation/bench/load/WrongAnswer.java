package dev.relation.bench.load;

/** A call failed, went unanswered, or was answered with something untrue. */
public final class WrongAnswer extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WrongAnswer(String message) {
        super(message);
    }
}
