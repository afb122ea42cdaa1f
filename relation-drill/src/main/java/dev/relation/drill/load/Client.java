package dev.relation.drill.load;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Recorder;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Value;
import dev.relation.drill.history.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One caller, for one thread at a time. It passes its token along with each write, so that it stands for them all.
 * Each call may go to another instance, so tokens and cursors travel between them.
 */
final class Client {
    /** Ends a walk whose cursors go round in a circle. */
    static final int MAX_PAGES = 2000;

    private static final AtomicInteger LAST_ID = new AtomicInteger();

    private final int id = LAST_ID.incrementAndGet();
    private final Http http;
    private final Recorder recorder;
    private String token = "";

    Client(Http http, Recorder recorder) {
        this.http = http;
        this.recorder = recorder;
    }

    @CanIgnoreReturnValue
    Status write(Command command) throws InterruptedException {
        String other = "/" + command.other();
        Http.Reply reply = switch (command.action()) {
            case FOLLOW -> send("PUT", command, "/following" + other, null);
            case UNFOLLOW -> send("DELETE", command, "/following" + other, null);
            case ACCEPT -> send("PUT", command, "/followers" + other, null);
            case REMOVE_FOLLOWER -> send("DELETE", command, "/followers" + other, null);
            case BLOCK -> send("PUT", command, "/blocking" + other, null);
            case UNBLOCK -> send("DELETE", command, "/blocking" + other, null);
            case MUTE -> send("PUT", command, "/muting" + other, null);
            case UNMUTE -> send("DELETE", command, "/muting" + other, null);
            case GO_PRIVATE -> send("PUT", command, "/settings", Map.of("private", true));
            case GO_PUBLIC -> send("PUT", command, "/settings", Map.of("private", false));
            case RENAME -> send("PUT", command, "/name", Map.of("name", Namer.oneName(ThreadLocalRandom.current())));
            case ERASE -> send("DELETE", command, "", null);
        };
        JsonNode body = reply.body();
        token = body.path("token").asString(token);
        boolean requested = command.action() == Action.FOLLOW && is(body.path("relationship"), "requested");
        recorder.add(
                new Write(id, reply.instance(), command, reply.span(), reply.status(), is(body, "changed"), requested));
        return reply.status();
    }

    /** Sends the second command at the same moment, as another client. */
    Status race(Command command, Command rival) throws InterruptedException {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var _ = threads.submit(() -> new Client(http, recorder).write(rival));
            return write(command);
        }
    }

    void read(Question question, boolean withToken) throws InterruptedException {
        recorder.add(ask(question, withToken, List.of("")));
    }

    /** Asks these stores in turn, a page each, and records nothing. */
    Read pinned(Question question, List<String> stores) throws InterruptedException {
        return ask(question, false, stores);
    }

    private Read ask(Question question, boolean withToken, List<String> stores) throws InterruptedException {
        List<Read.Call> calls = new ArrayList<>();
        List<JsonNode> bodies = new ArrayList<>();
        String cursor = "";
        do {
            Http.Reply reply = http.send(
                    "GET",
                    "/users/" + question.user() + path(question) + (cursor.isEmpty() ? "" : "&cursor=" + cursor),
                    null,
                    Map.of(
                            "Relation-Token",
                            withToken ? token : "",
                            "Relation-Source",
                            stores.get(calls.size() % stores.size())));
            calls.add(new Read.Call(reply.span(), reply.instance(), reply.source(), reply.staleMs()));
            if (!reply.status().isOk()) {
                return new Read(id, withToken, question, calls, new Answer.Failed(reply.status()));
            }
            bodies.add(reply.body());
            cursor = reply.body().hasNonNull("nextCursor")
                    ? reply.body().path("nextCursor").asString()
                    : "";
        } while (!cursor.isEmpty() && calls.size() < MAX_PAGES);
        return new Read(id, withToken, question, calls, answer(question, bodies));
    }

    private Http.Reply send(String method, Command command, String path, @Nullable Object body)
            throws InterruptedException {
        return http.send(method, "/users/" + command.user() + path, body, Map.of("Relation-Token", token));
    }

    private static String path(Question question) {
        return switch (question) {
            case Question.Walk walk ->
                "/" + walk.kind().name().toLowerCase(Locale.ROOT).replace('_', '-')
                        + (walk.other() == walk.user() ? "" : "/" + walk.other()) + "?limit=" + walk.limit();
            case Question.Counts _ -> "/counts";
            case Question.Relationships asked ->
                "/relationships?ids=" + String.join(",", Lists.transform(asked.others(), String::valueOf));
        };
    }

    private static Answer answer(Question question, List<JsonNode> bodies) {
        JsonNode first = bodies.getFirst();
        return switch (question) {
            case Question.Walk _ ->
                new Answer.Pages(
                        bodies.stream().map(page -> items(page, Client::entry)).toList());
            case Question.Counts _ ->
                new Answer.Counts(
                        first.required("following").asLong(),
                        first.required("followers").asLong());
            case Question.Relationships _ -> new Answer.Relationships(items(first, Client::relationship));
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

    private static boolean is(JsonNode node, String field) {
        return node.path(field).asBoolean(false);
    }
}
