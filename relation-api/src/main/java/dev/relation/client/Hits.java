package dev.relation.client;

import dev.relation.v1.NamesProto;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A page of a search, with the best match first.
 *
 * @param nextCursor absent on the last page
 */
public record Hits(List<Hit> items, Optional<String> nextCursor) {
    /** One user who was found, with the id and the time of the follow. */
    public record Hit(long userId, String name, UUID relationId, Instant since) {}

    static Hits of(NamesProto.Hits hits) {
        return new Hits(
                hits.getItemsList().stream()
                        .map(hit -> new Hit(
                                hit.getUserId(),
                                hit.getName(),
                                UUID.fromString(hit.getRelationId()),
                                Entry.time(hit.getSince())))
                        .toList(),
                Optional.of(hits.getNextCursor()).filter(cursor -> !cursor.isEmpty()));
    }
}
