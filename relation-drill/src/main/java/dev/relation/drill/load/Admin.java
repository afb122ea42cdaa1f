package dev.relation.drill.load;

import dev.relation.drill.history.Command;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Recorder;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Write;
import dev.relation.stack.host.StackException;
import dev.relation.stack.plan.Instance;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The admin calls of a drill. */
public record Admin(Http http, Recorder recorder) {
    private static final Duration LIMIT = Duration.ofMinutes(3);
    private static final Duration RETRY = Duration.ofMillis(100);

    /** Finds what is still in the way of something. */
    public interface Probe {
        Optional<String> obstacle() throws InterruptedException;
    }

    /** Waits until nothing is in the way, and gives the last obstacle if that does not happen. */
    public static Optional<String> await(Probe probe) throws InterruptedException {
        long start = Span.now();
        while (true) {
            Optional<String> obstacle = probe.obstacle();
            if (obstacle.isEmpty() || Span.since(start).millis() > LIMIT.toMillis()) {
                return obstacle.map(why -> "still, after " + LIMIT.toSeconds() + " s, " + why);
            }
            Thread.sleep(RETRY);
        }
    }

    /** Waits until a sync succeeds, and every instance finds every lane fresh. */
    public Optional<String> awaitRecovery() throws InterruptedException {
        return await(this::obstacle);
    }

    /** The milliseconds until these instances saw every lane carry a heartbeat from after that time, or too many. */
    public long awaitTakeover(List<Instance> others, long out) throws InterruptedException {
        for (Instance other : others) {
            while (!hasCarriedOn(status(other), out) && Span.since(out).millis() <= Outage.TAKEOVER_LIMIT_MS) {
                Thread.sleep(RETRY);
            }
        }
        return Span.since(out).millis();
    }

    public void addShard(String url) throws InterruptedException {
        require("add a shard", post("/shards", Map.of("url", url)).status());
    }

    /** Gives the time at which no move was on, however many calls fail before that. */
    public long awaitMove() throws InterruptedException {
        while (true) {
            JsonNode shards = shards();
            if (shards.has("shards") && !shards.hasNonNull("move")) {
                return Span.now();
            }
            Thread.sleep(RETRY);
        }
    }

    /** The shards and the move, or the problem that came in their place. */
    public JsonNode shards() throws InterruptedException {
        return http.send("GET", "/admin/shards", null, Map.of()).body();
    }

    /** The differences that the service finds between the truth and its copies. */
    public List<String> verifyEveryone() throws InterruptedException {
        return verify("");
    }

    /** As {@link #verifyEveryone}, for the user whose relations change the most. */
    public List<String> verifyCelebrity() throws InterruptedException {
        return verify("?user=" + Users.CELEBRITY);
    }

    private List<String> verify(String query) throws InterruptedException {
        Http.Reply reply = post("/verify" + query, null);
        if (!reply.status().isOk()) {
            return List.of("verify failed: " + reply.status());
        }
        return reply.body()
                .required("copies")
                .valueStream()
                .filter(copy -> copy.required("differences").asLong() != 0)
                .map(copy -> "verify found " + copy)
                .toList();
    }

    public void rebuild(String copy) throws InterruptedException {
        require("rebuild " + copy, post("/rebuild/" + copy, null).status());
    }

    /** Imports follows of public users, none of which exists. They get equal times, which pages must cope with. */
    void importFollows(List<Command> follows) throws InterruptedException {
        var body = follows.stream()
                .map(follow -> Map.of("userId", "" + follow.user(), "otherId", "" + follow.other()))
                .toList();
        Http.Reply reply = post("/import", Map.of("follows", body));
        require("import follows", reply.status());
        follows.forEach(
                follow -> recorder.add(new Write(0, reply.instance(), follow, reply.span(), Status.OK, true, false)));
    }

    static void require(String what, Status status) {
        if (!status.isOk()) {
            throw new StackException("could not " + what + ": " + status);
        }
    }

    private Optional<String> obstacle() throws InterruptedException {
        Http.Reply sync = post("/sync", null);
        if (!sync.status().isOk()) {
            return Optional.of("sync gave " + sync.status());
        }
        recorder.synced(sync.span());
        for (Instance instance : http.instances()) {
            Http.Reply status = status(instance);
            if (!all(status, "stores", store -> store.required("up").asBoolean())
                    || !all(status, "lanes", Admin::isStreaming)) {
                return Optional.of("the status at " + instance.name() + " is " + status.body());
            }
        }
        return Optional.empty();
    }

    /** A lane counts as streaming for two seconds after its holder has gone, so its lag must tell. */
    private static boolean hasCarriedOn(Http.Reply status, long out) {
        long outMs = new Span(out, status.span().start()).millis();
        return all(
                status,
                "lanes",
                lane -> isStreaming(lane) && lane.required("lagMs").asLong() < outMs);
    }

    private static boolean isStreaming(JsonNode lane) {
        return lane.required("state").asString().equals("streaming");
    }

    private static boolean all(Http.Reply status, String part, Predicate<JsonNode> isWell) {
        return status.status().isOk()
                && status.body().required(part).valueStream().allMatch(isWell);
    }

    private Http.Reply status(Instance instance) throws InterruptedException {
        return http.send(instance, "GET", "/admin/status", null, Map.of());
    }

    private Http.Reply post(String path, @Nullable Object body) throws InterruptedException {
        return http.send("POST", "/admin" + path, body, Map.of());
    }
}
