package dev.relation.drill.load;

import dev.relation.drill.history.Span;
import dev.relation.drill.history.Status;
import dev.relation.stack.plan.Instance;
import dev.relation.stack.plan.Plan;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Sends requests to the service as an admin. A failure is a reply like any other. */
public final class Http implements AutoCloseable {
    /** Longer than any freeze. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final Duration ADMIN_PATIENCE = Duration.ofMinutes(10);

    /** Ends a walk whose cursors go round in a circle. */
    private static final int MAX_PAGES = 2000;

    record Reply(Span span, String instance, Status status, JsonNode body, String source, long staleMs) {}

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();
    private final Balancer balancer;
    private final String authorization;

    public Http(Plan plan) {
        balancer = new Balancer(plan.instances());
        authorization = "Bearer " + plan.tokens().admin();
    }

    List<Instance> instances() {
        return balancer.all();
    }

    /** Follows cursors to the last page or the first failure. Each page's headers are asked for by its number. */
    List<Reply> walk(String path, IntFunction<Map<String, String>> headers) throws InterruptedException {
        List<Reply> pages = new ArrayList<>();
        String cursor = "";
        do {
            String query = cursor.isEmpty() ? "" : "&cursor=" + cursor;
            pages.add(send("GET", path + query, null, headers.apply(pages.size())));
            cursor = pages.getLast().body().path("nextCursor").stringValueOpt().orElse("");
        } while (!cursor.isEmpty() && pages.size() < MAX_PAGES);
        return pages;
    }

    /** To any instance that is not out. */
    Reply send(String method, String path, @Nullable Object body, Map<String, String> headers)
            throws InterruptedException {
        return send(balancer.pick(), method, path, body, headers);
    }

    /** Headers with an empty value are left out. */
    Reply send(Instance to, String method, String path, @Nullable Object body, Map<String, String> headers)
            throws InterruptedException {
        var request = HttpRequest.newBuilder(to.url().resolve("/v1" + path))
                .timeout(path.startsWith("/admin") ? ADMIN_PATIENCE : PATIENCE)
                .header("Authorization", authorization)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        JsonMapper.shared().writeValueAsString(body)));
        headers.forEach((name, value) -> {
            if (!value.isEmpty()) {
                request.header(name, value);
            }
        });
        balancer.called(to);
        long start = Span.now();
        try {
            HttpResponse<byte[]> response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            balancer.answered(to);
            return reply(Span.since(start), to, response);
        } catch (IOException e) {
            Status status = e instanceof ConnectException ? Status.UNSENT : Status.unanswered(e.toString());
            return new Reply(Span.since(start), to.name(), status, MissingNode.getInstance(), "", 0);
        }
    }

    private static Reply reply(Span span, Instance from, HttpResponse<byte[]> response) {
        boolean isJson =
                response.headers().firstValue("Content-Type").orElse("").contains("json");
        JsonNode body = isJson ? JsonMapper.shared().readTree(response.body()) : MissingNode.getInstance();
        return new Reply(
                span,
                from.name(),
                response.statusCode() / 100 == 2
                        ? Status.OK
                        : new Status(
                                response.statusCode(),
                                body.path("code").asString(""),
                                body.path("detail").asString("")),
                body,
                response.headers().firstValue("Relation-Source").orElse(""),
                response.headers().firstValueAsLong("Relation-Stale-Ms").orElse(0));
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
