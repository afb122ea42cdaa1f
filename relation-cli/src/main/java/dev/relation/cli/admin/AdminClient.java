package dev.relation.cli.admin;

import com.google.common.base.CharMatcher;
import com.google.common.net.UrlEscapers;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.stack.Stack;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.plan.Plan;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The admin API of one service. A call that does not succeed throws a {@link Failure} with the service's reason. */
public final class AdminClient {
    private static final Duration STATUS_LIMIT = Duration.ofSeconds(30);
    private static final Duration CALL_LIMIT = Duration.ofMinutes(5);
    private static final Duration WALK_LIMIT = Duration.ofDays(1);
    private static final int IMPORT_ATTEMPTS = 12;

    /** Each waits 30 s on the service, so these last a day. */
    private static final int SYNC_ATTEMPTS = 2880;

    /** With the waits between them, these last about five minutes. */
    private static final int AWAY_ATTEMPTS = 35;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final URI url;
    private final String token;

    public AdminClient(URI url, String token) {
        this.url = url;
        this.token = token;
    }

    /**
     * The service at {@code RELATION_URL}, or else the local stack, whose own token is never sent elsewhere. Any
     * instance of that stack stands in for one that is not running.
     */
    public static AdminClient of(Shell shell) {
        Optional<String> url = shell.variable("RELATION_URL");
        Optional<String> token = shell.variable("RELATION_TOKEN");
        if (url.isEmpty()) {
            Stack stack = shell.stack();
            Plan plan = stack.plan();
            return new AdminClient(running(stack, plan.url(), shell), token.orElseGet(plan.tokens()::admin));
        }
        if (!url.get().matches("https?://\\S+")) {
            throw new IllegalArgumentException("RELATION_URL must begin with http:// or https://, but is " + url.get());
        }
        URI named = URI.create(CharMatcher.is('/').trimTrailingFrom(url.get()));
        return new AdminClient(
                findStack(shell, named)
                        .map(stack -> running(stack, named, shell))
                        .orElse(named),
                token.orElseThrow(
                        () -> new IllegalArgumentException("RELATION_URL is set, so set RELATION_TOKEN too")));
    }

    /** A call to another machine must not depend on this one's files. */
    private static Optional<Stack> findStack(Shell shell, URI url) {
        return Loopback.HOST.equals(url.getHost()) ? shell.findStack() : Optional.empty();
    }

    private static URI running(Stack stack, URI url, Shell shell) {
        URI running = stack.runningInPlaceOf(url);
        if (!running.equals(url)) {
            shell.progress("The instance at " + url + " is not running; calling " + running);
        }
        return running;
    }

    public URI url() {
        return url;
    }

    /** The local stack, if that is what runs this service. */
    public Optional<Stack> localStack(Shell shell) {
        return findStack(shell, url).filter(stack -> stack.urls().contains(url));
    }

    public String token() {
        return token;
    }

    JsonNode status() {
        return body(send(request("status", STATUS_LIMIT).build()));
    }

    /** Fails unless the service answers, and takes the token. */
    public void check() {
        body(repeatWhileBusy(request("status", STATUS_LIMIT).build(), IMPORT_ATTEMPTS, () -> {}));
    }

    /** An import is idempotent, so it is repeated while the service is busy. */
    public JsonNode importBatch(Object batch) {
        return body(repeatWhileBusy(postJson("import", batch), IMPORT_ATTEMPTS, () -> {}));
    }

    public boolean isUp(String store) {
        return status().path("stores")
                .valueStream()
                .anyMatch(each -> each.path("name").asString().equals(store)
                        && each.path("up").asBoolean());
    }

    public JsonNode beginLoad() {
        return body(repeatWhileBusy(post("loads", WALK_LIMIT), IMPORT_ATTEMPTS, () -> {}));
    }

    public void addToLoad(long load, String part, byte[] rows) {
        body(send(request("loads/" + load + "/rows/" + part, CALL_LIMIT)
                .header("Content-Type", "application/octet-stream")
                .POST(BodyPublishers.ofByteArray(rows))
                .build()));
    }

    public JsonNode finishLoad(long load, long graphSeconds) {
        return body(send(post("loads/" + load + "/finish?graphSeconds=" + graphSeconds, WALK_LIMIT)));
    }

    JsonNode verify(boolean repair, OptionalLong user) {
        String query = "?repair=" + repair + (user.isPresent() ? "&user=" + user.getAsLong() : "");
        return body(send(post("verify" + query, WALK_LIMIT)));
    }

    /** Fails if the transfer breaks off. */
    public void export(Path file) {
        HttpResponse<String> answer = send(
                request("export", WALK_LIMIT).build(),
                head -> head.statusCode() == 200
                        ? BodySubscribers.mapping(BodySubscribers.ofFile(file), _ -> "{}")
                        : BodyHandlers.ofString().apply(head));
        body(answer);
    }

    /** Gives the copy's name as the service spells it. */
    String beginRebuild(String copy) {
        HttpResponse<String> answer =
                send(post("rebuild/" + UrlEscapers.urlPathSegmentEscaper().escape(copy), CALL_LIMIT));
        try {
            return body(answer).path("copy").asString();
        } catch (Failure e) {
            // Only the service knows which copies it has.
            throw answer.statusCode() == 400 ? new IllegalArgumentException(e.getMessage(), e) : e;
        }
    }

    JsonNode shards() {
        return body(send(request("shards", STATUS_LIMIT).build()));
    }

    JsonNode shards(Runnable stillWaiting) {
        return body(repeatWhileAway(request("shards", STATUS_LIMIT).build(), stillWaiting));
    }

    /** Begins the move. Adding a shard that is there already changes nothing. */
    JsonNode addShard(String jdbcUrl, Runnable stillWaiting) {
        return body(repeatWhileAway(postJson("shards", Map.of("url", jdbcUrl)), stillWaiting));
    }

    /** Returns once this copy and the follower table have caught up. */
    public void sync(String copy, Runnable stillWaiting) {
        body(repeatWhileBusy(post("sync?copy=" + copy, CALL_LIMIT), SYNC_ATTEMPTS, stillWaiting));
    }

    private HttpRequest post(String path, Duration limit) {
        return request(path, limit).POST(BodyPublishers.noBody()).build();
    }

    private HttpRequest postJson(String path, Object body) {
        return request(path, CALL_LIMIT)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body)))
                .build();
    }

    private HttpRequest.Builder request(String path, Duration limit) {
        return HttpRequest.newBuilder(URI.create(url + "/v1/admin/" + path))
                .timeout(limit)
                .header("Authorization", "Bearer " + token);
    }

    private HttpResponse<String> repeatWhileBusy(HttpRequest request, int attempts, Runnable onRepeat) {
        return repeat(request, attempts, _ -> false, onRepeat);
    }

    private HttpResponse<String> repeatWhileAway(HttpRequest request, Runnable onRepeat) {
        return repeat(request, AWAY_ATTEMPTS, failure -> failure.getCause() instanceof IOException, onRepeat);
    }

    private HttpResponse<String> repeat(
            HttpRequest request, int attempts, Predicate<Throwable> passes, Runnable onRepeat) {
        Retry retry = Retry.of(
                "admin",
                RetryConfig.<HttpResponse<String>>custom()
                        .maxAttempts(attempts)
                        .intervalFunction(IntervalFunction.ofExponentialBackoff(
                                Duration.ofMillis(250), 2, Duration.ofSeconds(10)))
                        .retryOnResult(answer -> answer.statusCode() == 503 || answer.statusCode() == 429)
                        .retryOnException(passes)
                        .build());
        retry.getEventPublisher().onRetry(_ -> onRepeat.run());
        return retry.executeSupplier(() -> send(request));
    }

    private HttpResponse<String> send(HttpRequest request) {
        return send(request, BodyHandlers.ofString());
    }

    private HttpResponse<String> send(HttpRequest request, HttpResponse.BodyHandler<String> handler) {
        try {
            return http.send(request, handler);
        } catch (ConnectException e) {
            throw new Failure("nothing answers at " + url + ": is the service up?", e);
        } catch (IOException e) {
            throw new Failure("no answer from " + url + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted", e);
        }
    }

    private static JsonNode body(HttpResponse<String> answer) {
        String answered = answer.uri() + " answered " + answer.statusCode();
        try {
            JsonNode body = JsonMapper.shared().readTree(answer.body());
            if (answer.statusCode() / 100 != 2) {
                throw new Failure("%s %s: %s"
                        .formatted(
                                answered,
                                body.path("code").asString("error"),
                                body.path("detail").asString("no reason given")));
            }
            return body;
        } catch (JacksonException e) {
            throw new Failure(answered + ", and not in JSON: is it Relation?", e);
        }
    }
}
