package dev.relation.bench.request;

import com.google.common.collect.Comparators;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists.Entry;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import tools.jackson.databind.JsonNode;

/** Checks a first page. */
final class Pages {
    static final int SIZE = 20;

    private Pages() {}

    /**
     * The page must be the newest of the generated entries, with none left out, among any that the run has added.
     *
     * @param generated the generated entries, in order; the first page of them is enough
     * @param added whether the run's own follows may have put a user in the list
     */
    static boolean accepts(JsonNode page, Graph graph, List<Entry> generated, IntPredicate added) {
        List<Entry> items = page.path("items").valueStream().map(Pages::entry).toList();
        int matched = 0;
        for (Entry item : items) {
            int user = graph.user(item.id());
            if (matched < generated.size() && item.equals(generated.get(matched))) {
                matched++;
            } else if (user < 0 || !added.test(user)) {
                return false;
            }
        }
        boolean hasNext = page.hasNonNull("nextCursor");
        if (items.size() > SIZE || !Comparators.isInStrictOrder(items, Comparator.<Entry>naturalOrder())) {
            return false;
        }
        if (matched == generated.size()) {
            return items.size() == SIZE || !hasNext;
        }
        return items.size() == SIZE && hasNext && items.getLast().compareTo(generated.get(matched)) < 0;
    }

    private static Entry entry(JsonNode item) {
        return new Entry(
                item.path("userId").asLong(-1),
                Instant.parse(item.required("since").asString()).toEpochMilli());
    }
}
