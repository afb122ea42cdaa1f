package dev.relation.core.edge;

/** How far one user is with following another. */
public enum FollowState {
    NONE(0),
    REQUESTED(1),
    FOLLOWING(2);

    private final int code;

    FollowState(int code) {
        this.code = code;
    }

    /** The number that stores keep. */
    public int code() {
        return code;
    }

    public static FollowState ofCode(int code) {
        return switch (code) {
            case 0 -> NONE;
            case 1 -> REQUESTED;
            case 2 -> FOLLOWING;
            default -> throw new IllegalArgumentException("No follow state has the code " + code);
        };
    }
}
