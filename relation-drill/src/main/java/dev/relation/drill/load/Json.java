package dev.relation.drill.load;

import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Value;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Reads what the service answers and publishes. */
final class Json {
    private Json() {}

    static Answer answer(Question question, List<JsonNode> bodies) {
        JsonNode first = bodies.getFirst();
        return switch (question) {
            case Question.Walk _ ->
                new Answer.Pages(
                        bodies.stream().map(page -> items(page, Json::entry)).toList());
            case Question.Counts _ ->
                new Answer.Counts(
                        first.required("following").asLong(),
                        first.required("followers").asLong());
            case Question.Relationships _ -> new Answer.Relationships(items(first, Json::relationship));
        };
    }

    static <T> List<T> items(JsonNode body, Function<JsonNode, T> parse) {
        return body.required("items").valueStream().map(parse).toList();
    }

    private static Answer.Entry entry(JsonNode item) {
        return new Answer.Entry(userOf(item), millis(item, "since"));
    }

    private static Answer.Relationship relationship(JsonNode item) {
        return new Answer.Relationship(
                userOf(item),
                Value.of(is(item, "following"), is(item, "requested")),
                Value.of(is(item, "followedBy"), is(item, "requestedBy")),
                is(item, "blocking"),
                is(item, "blockedBy"),
                is(item, "muting"));
    }

    static long millis(JsonNode node, String field) {
        return Instant.parse(node.required(field).asString()).toEpochMilli();
    }

    static long userOf(JsonNode item) {
        return Long.parseLong(item.required("userId").asString());
    }

    static boolean is(JsonNode node, String field) {
        return node.path(field).asBoolean(false);
    }
}
