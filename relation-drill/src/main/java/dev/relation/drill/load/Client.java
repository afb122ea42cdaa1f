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
import dev.relation.drill.history.Write;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One caller, for one thread at a time. It passes its token along with each write, so that it stands for them all.
 * Each call may go to another instance, so tokens and cursors travel between them.
 */
final class Client {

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
        boolean requested = command.action() == Action.FOLLOW && Json.is(body.path("relationship"), "requested");
        recorder.add(new Write(
                id, reply.instance(), command, reply.span(), reply.status(), Json.is(body, "changed"), requested));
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
        List<Http.Reply> pages = http.walk(
                "/users/" + question.user() + path(question),
                page -> Map.of(
                        "Relation-Token", withToken ? token : "", "Relation-Source", stores.get(page % stores.size())));
        List<Read.Call> calls = pages.stream()
                .map(page -> new Read.Call(page.span(), page.instance(), page.source(), page.staleMs()))
                .toList();
        Status status = pages.getLast().status();
        Answer answer = status.isOk()
                ? Json.answer(question, Lists.transform(pages, Http.Reply::body))
                : new Answer.Failed(status);
        return new Read(id, withToken, question, calls, answer);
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
}
