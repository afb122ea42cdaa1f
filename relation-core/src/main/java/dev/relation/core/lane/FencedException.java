package dev.relation.core.lane;

/** The copy is not where a batch starts: it was wiped, restored or reset, or another instance feeds it now. */
public final class FencedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FencedException(LaneId lane) {
        super("The position of " + lane + " has moved");
    }
}
