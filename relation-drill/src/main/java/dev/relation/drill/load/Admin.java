package dev.relation.drill.load;

import dev.relation.drill.history.Command;
import dev.relation.drill.history.Recorder;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Write;
import dev.relation.stack.host.StackException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The admin calls of a drill. */
public record Admin(Http http, Recorder recorder) {
    private static final Duration RECOVERY_LIMIT = Duration.ofMinutes(3);
    private static final Duration RETRY = Duration.ofMillis(100);

    /** Waits until a sync succeeds and every lane is fresh, and gives the last obstacle if that does not happen. */
    public Optional<String> awaitRecovery() throws InterruptedException {
        long start = Span.now();
        while (true) {
            Optional<String> obstacle = obstacle();
            if (obstacle.isEmpty() || Span.since(start).millis() > RECOVERY_LIMIT.toMillis()) {
                return obstacle.map(why -> "no recovery in " + RECOVERY_LIMIT.toSeconds() + " s: " + why);
            }
            Thread.sleep(RETRY);
        }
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
        follows.forEach(follow -> recorder.add(new Write(0, follow, reply.span(), Status.OK, true, false)));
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
        Http.Reply status = http.send("GET", "/admin/status", null, Map.of());
        boolean isWell = status.status().isOk()
                && status.body()
                        .required("stores")
                        .valueStream()
                        .allMatch(store -> store.required("up").asBoolean())
                && status.body()
                        .required("lanes")
                        .valueStream()
                        .allMatch(lane -> lane.required("state").asString().equals("streaming"));
        return isWell ? Optional.empty() : Optional.of("the status is " + status.body());
    }

    private Http.Reply post(String path, @Nullable Object body) throws InterruptedException {
        return http.send("POST", "/admin" + path, body, Map.of());
    }
}
