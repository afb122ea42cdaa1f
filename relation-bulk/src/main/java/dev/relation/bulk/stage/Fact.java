package dev.relation.bulk.stage;

/**
 * One thing to import: {@code user} acts on {@code other}.
 *
 * @param other zero unless the kind is a pair
 * @param since epoch milliseconds, or {@link #NO_TIME}
 */
public record Fact(Kind kind, long user, long other, long since) {
    public static final long NO_TIME = -1;

    public static Fact follow(long user, long other) {
        return new Fact(Kind.FOLLOW, user, other, NO_TIME);
    }

    public static Fact about(Kind kind, long user) {
        return new Fact(kind, user, 0, NO_TIME);
    }

    public Fact reversed() {
        return new Fact(kind, other, user, since);
    }

    public boolean isSelfLoop() {
        return kind.isPair() && user == other;
    }

    public boolean hasTime() {
        return since != NO_TIME;
    }
}
