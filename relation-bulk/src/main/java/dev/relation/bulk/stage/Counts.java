package dev.relation.bulk.stage;

import java.util.Map;

/** What became of the rows that were read. A row that stands for both directions counts as two. */
public record Counts(Map<Kind, Long> kinds, long duplicates, long selfLoops, long rejected) {
    public long kept() {
        return kinds.values().stream().mapToLong(Long::longValue).sum();
    }

    public long kept(Kind kind) {
        return kinds.getOrDefault(kind, 0L);
    }
}
