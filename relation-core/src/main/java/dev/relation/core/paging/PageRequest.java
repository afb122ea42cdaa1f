package dev.relation.core.paging;

import dev.relation.core.refusal.RefusedException;
import org.jspecify.annotations.Nullable;

/** Up to {@code limit} entries that come after a place. */
public record PageRequest(Entry after, int limit) {
    public static final int DEFAULT_LIMIT = 20;
    public static final int MAX_LIMIT = 1000;

    public PageRequest {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw RefusedException.invalid("limit", "must be from 1 to " + MAX_LIMIT);
        }
    }

    public static PageRequest of(@Nullable String cursor, @Nullable Integer limit) {
        return new PageRequest(Entry.ofCursor(cursor), limit == null ? DEFAULT_LIMIT : limit);
    }

    /** How many entries a store reads: one more than the page holds, which tells whether another follows. */
    public int fetchSize() {
        return limit + 1;
    }
}
