package dev.relation.core.store.search;

import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.PageRequest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A page of a search among the follows on one side of {@code user}. */
public record Hits(long user, Side side, List<SearchIndex.Hit> items, Optional<String> nextCursor) {
    public static Hits of(long user, Side side, List<SearchIndex.Hit> fetched, PageRequest request) {
        if (fetched.size() <= request.limit()) {
            return new Hits(user, side, fetched, Optional.empty());
        }
        List<SearchIndex.Hit> items = fetched.subList(0, request.limit());
        return new Hits(user, side, items, Optional.of(items.getLast().place().toCursor()));
    }

    public UUID relationId(SearchIndex.Hit hit) {
        return Pair.of(user, side, hit.userId()).relationId();
    }
}
