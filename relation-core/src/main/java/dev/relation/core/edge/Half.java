package dev.relation.core.edge;

import org.jspecify.annotations.Nullable;

/** One side of one user. */
public record Half(long user, Side side) {
    /** Spreads neighbouring ids, and keeps the two sides of a user apart. */
    @Override
    public int hashCode() {
        return Long.hashCode(user * 0x9E3779B97F4A7C15L) ^ (side == Side.OUT ? 0 : -1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Half half && half.user == user && half.side == side;
    }

    @Override
    public String toString() {
        return (side == Side.OUT ? "following of " : "followers of ") + user;
    }
}
