package dev.relation.core.store;

import java.util.Locale;

/** Where an answer came from. */
public enum Source {
    LOCAL,
    REDIS,
    NEO4J,
    MYSQL,
    SEARCH;

    private final String label = name().toLowerCase(Locale.ROOT);

    public String label() {
        return label;
    }
}
