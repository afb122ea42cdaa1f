package dev.relation.core.paging;

import dev.relation.core.refusal.RefusedException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** One user in a list. It is also a place in that list, which stays valid after the entry has gone. */
public record Entry(long userId, long since) {
    /** The place before every real entry, where a first page starts. */
    public static final Entry TOP = new Entry(Long.MAX_VALUE, Long.MAX_VALUE);

    public static final Comparator<Entry> NEWEST_FIRST =
            (a, b) -> a.since != b.since ? Long.compare(b.since, a.since) : Long.compare(b.userId, a.userId);

    private static final byte FORMAT = 1;
    private static final int BYTES = 1 + 2 * Long.BYTES;

    /** Whether this comes later in a list than {@code place}. */
    public boolean isAfter(Entry place) {
        return NEWEST_FIRST.compare(this, place) > 0;
    }

    public String toCursor() {
        byte[] bytes = ByteBuffer.allocate(BYTES)
                .put(FORMAT)
                .putLong(userId)
                .putLong(since)
                .array();
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    /** The place that a cursor names, or the top if there is none. */
    public static Entry ofCursor(@Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return TOP;
        }
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
        } catch (IllegalArgumentException e) {
            throw badCursor();
        }
        if (bytes.remaining() != BYTES || bytes.get() != FORMAT) {
            throw badCursor();
        }
        Entry place = new Entry(bytes.getLong(), bytes.getLong());
        if (place.userId < 0 || place.since < 0) {
            throw badCursor();
        }
        return place;
    }

    private static RefusedException badCursor() {
        return RefusedException.invalid("cursor", "is not one that this service gave out");
    }
}
