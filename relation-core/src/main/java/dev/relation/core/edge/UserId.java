package dev.relation.core.edge;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import dev.relation.core.refusal.RefusedException;
import org.jspecify.annotations.Nullable;

/** User ids run from 0 to 2^63-1. */
public final class UserId {
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    private UserId() {}

    /** Reads an id that a caller sent as {@code field}. */
    public static long parse(String field, @Nullable String text) {
        Long id = text != null && DIGITS.matchesAllOf(text) ? Longs.tryParse(text) : null;
        return check(field, id == null ? -1 : id);
    }

    public static long check(String field, long id) {
        if (id < 0) {
            throw RefusedException.invalid(field, "must be a whole number from 0 to " + Long.MAX_VALUE);
        }
        return id;
    }
}
