package dev.relation.bench.side;

import java.util.Locale;

public enum Service {
    RELATION,
    BASELINE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
