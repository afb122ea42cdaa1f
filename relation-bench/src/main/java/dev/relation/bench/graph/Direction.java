package dev.relation.bench.graph;

import java.util.Locale;

public enum Direction {
    FOLLOWING,
    FOLLOWERS;

    private final String label = name().toLowerCase(Locale.ROOT);

    public String label() {
        return label;
    }
}
