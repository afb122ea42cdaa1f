package dev.relation.bench.baseline;

import java.util.Locale;

/** A user's two lists. Each has a table, a column in {@code account} and a ZSET of the same name. */
enum Table {
    FOLLOWING,
    FOLLOWERS;

    private final String label = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
        return label;
    }
}
