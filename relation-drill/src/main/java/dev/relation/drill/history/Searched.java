package dev.relation.drill.history;

import java.util.List;
import java.util.Map;

/**
 * The searches that were made at the last audit.
 *
 * @param names of the users who had one in MySQL
 */
public record Searched(Map<Long, String> names, List<Search> searches) {
    /** Every page of a search among a user's followers or follows. */
    public record Search(long user, ListKind kind, String text, Status status, List<Hit> hits) {
        @Override
        public String toString() {
            return "the search for '%s' in the %s of %d".formatted(text, kind, user);
        }
    }

    public record Hit(long user, String name, long since) {}
}
