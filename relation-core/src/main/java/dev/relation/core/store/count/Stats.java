package dev.relation.core.store.count;

/** The size of the graph. {@code users} are those with a follow either way. */
public record Stats(long users, long follows) {
    public static final Stats ZERO = new Stats(0, 0);

    public Stats plus(Stats other) {
        return new Stats(users + other.users, follows + other.follows);
    }

    public Stats minus(Stats other) {
        return new Stats(users - other.users, follows - other.follows);
    }
}
