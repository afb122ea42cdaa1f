package dev.relation.bench.baseline;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answers, in Relation's shapes. */
final class Json {
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

    private Json() {}

    record Item(String userId, String since) {}

    record Page(
            List<Item> items,
            @Nullable String nextCursor,
            @Nullable Integer total) {
        /** There is a next page if there are more entries than the limit. */
        static Page of(List<Entry> entries, int limit, @Nullable Integer total) {
            List<Item> items = entries.stream()
                    .limit(limit)
                    .map(entry -> new Item("" + entry.user(), TIME.format(Instant.ofEpochMilli(entry.since()))))
                    .toList();
            Entry last = entries.size() > limit ? entries.get(limit - 1) : null;
            return new Page(items, last == null ? null : last.since() + "_" + last.user(), total);
        }

        static Entry parseCursor(String cursor) {
            String[] parts = cursor.split("_", 2);
            return new Entry(Long.parseLong(parts[1]), Long.parseLong(parts[0]));
        }
    }

    record UserCounts(String userId, long following, long followers) {}

    record Relationship(
            String userId,
            boolean following,
            boolean followedBy,
            boolean requested,
            boolean requestedBy,
            boolean blocking,
            boolean blockedBy,
            boolean muting) {
        /** The benchmark's graph has only follows, and the baseline is spared looking for anything else. */
        static Relationship of(long other, boolean following, boolean followedBy) {
            return new Relationship("" + other, following, followedBy, false, false, false, false, false);
        }
    }

    record Relationships(List<Relationship> items) {}

    record Written(boolean changed, Relationship relationship) {}
}
