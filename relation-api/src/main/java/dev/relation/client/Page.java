package dev.relation.client;

import dev.relation.v1.RelationProto;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Part of a list.
 *
 * @param nextCursor absent on the last page
 * @param total the length of the whole list, for mutuals, common following and known followers
 */
public record Page(List<Entry> items, Optional<String> nextCursor, OptionalLong total) {
    static Page of(RelationProto.Page page) {
        return new Page(
                Entry.of(page.getItemsList()),
                Optional.of(page.getNextCursor()).filter(cursor -> !cursor.isEmpty()),
                page.hasTotal() ? OptionalLong.of(page.getTotal()) : OptionalLong.empty());
    }
}
