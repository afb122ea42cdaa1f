package dev.relation.search;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.relation.core.paging.Chunks;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.search.People;
import dev.relation.core.store.search.Person;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/**
 * Copies people from the truth, each one whole. A document is written only if it is still as it was before the truth was
 * read, so nothing old overwrites anything new, whoever writes and however late.
 */
record Documents(Index index, People people) {
    private static final int TRIES = 5;

    /** Makes their documents right, though not yet searchable. */
    void copy(Collection<Long> users) {
        Iterables.partition(users, Chunks.SIZE).forEach(some -> {
            List<Long> open = some;
            for (int tries = 0; !open.isEmpty(); tries++) {
                if (tries == TRIES) {
                    throw RefusedException.unavailable("Others keep writing the same documents");
                }
                open = tryCopy(open);
            }
        });
    }

    /** Makes all that was written searchable. */
    void refresh() {
        if (index.call(HttpMethod.POST, "/_refresh", new byte[0])
                        .body()
                        .at("/_shards/failed")
                        .asInt()
                > 0) {
            throw RefusedException.unavailable("A shard of the search index did not refresh");
        }
    }

    Map<Long, Document> read(List<Long> users) {
        return Maps.transformValues(
                stored(users, true), stored -> Index.JSON.treeToValue(stored.get("_source"), Document.class));
    }

    /** Those of the wanted users who have a searchable document and no row in the truth, lazily, in chunks. */
    Stream<List<Long>> extras(Predicate<Long> wanted) {
        return all().map(users -> users.stream().filter(wanted).collect(toSet()))
                .map(users -> List.copyOf(Sets.difference(users, people.listed(users))));
    }

    private Stream<List<Long>> all() {
        return Chunks.walk(last -> index.search(Map.of(
                        "size",
                        Chunks.SIZE,
                        "_source",
                        false,
                        "stored_fields",
                        "_none_",
                        "query",
                        Map.of("range", Map.of("id", Map.of("gt", last == null ? -1 : last))),
                        "sort",
                        "id"))
                .valueStream()
                .map(hit -> hit.at("/sort/0").asLong())
                .toList());
    }

    /** Gives those whose document another has written meanwhile. */
    private List<Long> tryCopy(List<Long> users) {
        Map<Long, JsonNode> stamps = stored(users, false);
        Set<Long> extra = new HashSet<>(stamps.keySet());
        List<Long> lost = new ArrayList<>();
        people.read(users).forEach(persons -> {
            List<Object> lines = new ArrayList<>();
            for (Person person : persons) {
                JsonNode stamp = stamps.get(person.user());
                lines.add(
                        stamp == null
                                ? Map.of("create", Map.of("_id", Long.toString(person.user())))
                                : onCondition("index", stamp));
                lines.add(Document.of(person));
                extra.remove(person.user());
            }
            lost.addAll(bulk(lines));
        });
        lost.addAll(bulk(extra.stream()
                .map(user -> onCondition("delete", Objects.requireNonNull(stamps.get(user))))
                .toList()));
        return lost;
    }

    private Map<Long, JsonNode> stored(List<Long> users, boolean withSource) {
        Map<Long, JsonNode> found = new HashMap<>();
        for (JsonNode document : index.post(
                        "/_mget?_source=" + withSource, Map.of("ids", Lists.transform(users, String::valueOf)))
                .required("docs")) {
            if (document.has("error")) {
                throw RefusedException.unavailable("The search index cannot be read");
            }
            if (document.required("found").asBoolean()) {
                found.put(user(document), document);
            }
        }
        return found;
    }

    private List<Long> bulk(List<Object> lines) {
        List<Long> lost = new ArrayList<>();
        if (lines.isEmpty()) {
            return lost;
        }
        var body = new ByteArrayOutputStream();
        for (Object line : lines) {
            body.writeBytes(Index.JSON.writeValueAsBytes(line));
            body.write('\n');
        }
        for (JsonNode item : index.call(HttpMethod.POST, "/_bulk?require_alias=true", body.toByteArray())
                .body()
                .required("items")) {
            JsonNode result = item.values().iterator().next();
            if (result.required("status").asInt() == HttpStatus.CONFLICT.value()) {
                lost.add(user(result));
            } else if (result.has("error")) {
                throw RefusedException.unavailable("The search index refused a document: "
                        + result.at("/error/type").asString());
            }
        }
        return lost;
    }

    private static Object onCondition(String action, JsonNode stamp) {
        return Map.of(
                action,
                Map.of(
                        "_id",
                        stamp.required("_id"),
                        "if_seq_no",
                        stamp.required("_seq_no"),
                        "if_primary_term",
                        stamp.required("_primary_term")));
    }

    private static long user(JsonNode document) {
        return Long.parseLong(document.required("_id").asString());
    }
}
