package dev.relation.drill.history;

import java.util.List;

/** What a read returned. */
public sealed interface Answer {
    record Entry(long user, long since) {}

    record Pages(List<List<Entry>> pages) implements Answer {
        public List<Entry> entries() {
            return pages.stream().flatMap(List::stream).toList();
        }
    }

    record Counts(long following, long followers) implements Answer {}

    record Relationship(long other, Value out, Value in, boolean blocking, boolean blockedBy, boolean muting) {}

    record Relationships(List<Relationship> items) implements Answer {}

    /** The read failed, or one of its pages did. */
    record Failed(Status status) implements Answer {}
}
