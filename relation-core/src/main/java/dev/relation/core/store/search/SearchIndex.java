package dev.relation.core.store.search;

import dev.relation.core.paging.Entry;
import dev.relation.core.paging.PageRequest;
import java.util.List;
import java.util.Map;

/**
 * Finds people whose name has a word that begins with each word of a text. The best match comes first, and a place in
 * that order is an {@link Entry} with the rank for its time. Each call gives up to {@link PageRequest#fetchSize()}.
 */
public interface SearchIndex {
    /** One person who was found, with the time of the follow that puts them in the list. */
    record Hit(long userId, String name, long since, int rank) {
        public Entry place() {
            return new Entry(userId, rank);
        }
    }

    /** The most users that {@link #among} takes. */
    int MAX_CANDIDATES = 65_536;

    List<Hit> followersOf(long user, String text, PageRequest request);

    /** The candidates come with the times of their follows. */
    List<Hit> among(Map<Long, Long> candidates, String text, PageRequest request);
}
