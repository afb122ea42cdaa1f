package dev.relation.server.rest.json;

import dev.relation.core.refusal.RefusedException;
import org.jspecify.annotations.Nullable;

/** Jackson reads a missing field as null. */
final class Required {
    private Required() {}

    static <T> T field(String name, @Nullable T value) {
        if (value == null) {
            throw RefusedException.invalid(name, "is required");
        }
        return value;
    }
}
