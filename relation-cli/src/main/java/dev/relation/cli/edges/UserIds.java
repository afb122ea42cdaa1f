package dev.relation.cli.edges;

import com.google.common.primitives.Longs;
import org.jspecify.annotations.Nullable;

/** User ids as text: plain digits only, since {@code 1e17} or {@code 7.0} has been through a float and may be wrong. */
public final class UserIds {
    private UserIds() {}

    /** Throws an illegal argument that quotes the text, if it is no id. */
    public static long parse(String text) {
        Long id = tryParse(text);
        if (id == null) {
            throw new IllegalArgumentException(
                    "'" + Row.excerpt(text) + "' is not a user id (digits only, 0 to 2^63-1)");
        }
        return id;
    }

    static boolean isId(String text) {
        return tryParse(text) != null;
    }

    private static @Nullable Long tryParse(String text) {
        return text.startsWith("-") ? null : Longs.tryParse(text);
    }
}
