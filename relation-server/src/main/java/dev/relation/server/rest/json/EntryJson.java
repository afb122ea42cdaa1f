package dev.relation.server.rest.json;

import dev.relation.core.paging.Entry;
import io.swagger.v3.oas.annotations.media.Schema;

@Schema(name = "Entry")
public record EntryJson(
        @Schema(example = "7") String userId,
        @Schema(format = "date-time") String since) {
    public static EntryJson of(Entry entry) {
        return new EntryJson(Long.toString(entry.userId()), Times.format(entry.since()));
    }
}
