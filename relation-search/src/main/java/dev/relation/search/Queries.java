package dev.relation.search;

import com.google.common.base.Splitter;
import dev.relation.core.guard.Guard;
import dev.relation.core.guard.Guarded;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.search.SearchIndex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/** The searches. The text only ever goes to an analyzer, so nothing in it is syntax. */
record Queries(Index index) implements SearchIndex, Guarded {
    /** One character can fold into many words, and a query has room for a thousand. */
    private static final int MAX_WORDS = 200;

    @Override
    public List<Hit> followersOf(long user, String text, PageRequest request) {
        return find(
                Map.of("term", Map.of("follows", Long.toString(user))),
                text,
                request,
                List.of("name", "since." + user),
                hit -> hit.at("/_source/since").required(Long.toString(user)).asLong());
    }

    @Override
    public List<Hit> among(Map<Long, Long> candidates, String text, PageRequest request) {
        return find(
                Map.of("terms", Map.of("id", candidates.keySet())),
                text,
                request,
                List.of("name"),
                hit -> Objects.requireNonNull(candidates.get(user(hit))));
    }

    boolean isUp() {
        try {
            index.get("/_alias", HttpStatus.NOT_FOUND);
            return true;
        } catch (RefusedException e) {
            return false;
        }
    }

    @Override
    public List<Guard> guards() {
        return List.of(index.guard());
    }

    /** The ranks are fixed, where OpenSearch's own scores would shift between two pages. */
    private List<Hit> find(
            Object list, String text, PageRequest request, List<String> fields, ToLongFunction<JsonNode> since) {
        String folded = Splitter.on(' ')
                .splitToStream(Folding.fold(text))
                .limit(MAX_WORDS)
                .collect(Collectors.joining(" "));
        var query = Map.of(
                "filter",
                        List.of(
                                list,
                                Map.of("match", Map.of("folded.prefixes", Map.of("query", folded, "operator", "and")))),
                "should",
                        List.of(
                                rank(4, "match", "folded.whole", folded),
                                rank(2, "match", "folded.start", folded),
                                rank(1, "match_phrase", "folded", folded)));
        Map<String, Object> body = new HashMap<>(Map.of(
                "size", request.fetchSize(),
                "_source", fields,
                "query", Map.of("bool", query),
                "sort", List.of("_score", Map.of("id", "desc"))));
        if (!request.after().equals(Entry.TOP)) {
            body.put(
                    "search_after",
                    List.of((float) request.after().since(), request.after().userId()));
        }
        return index.search(body)
                .valueStream()
                .map(hit -> new Hit(user(hit), hit.at("/_source/name").asString(), since.applyAsLong(hit), (int)
                        hit.at("/sort/0").asDouble()))
                .toList();
    }

    private static Object rank(int points, String kind, String field, String text) {
        return Map.of("constant_score", Map.of("boost", points, "filter", Map.of(kind, Map.of(field, text))));
    }

    private static long user(JsonNode hit) {
        return hit.at("/sort/1").asLong();
    }
}
