package dev.relation.stack.plan;

import java.util.Locale;

/** A store that a stack has only if it is asked for. */
public enum Extra {
    KAFKA,
    SEARCH;

    /** The name of its member, and of its lane in the service. */
    public String member() {
        return name().toLowerCase(Locale.ROOT);
    }
}
