package dev.relation.tests.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Calls one server over real HTTP, with some headers. Bodies may use single quotes for double ones. */
record Client(String url, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Client(String url) {
        this(url, Map.of("Content-Type", "application/json"));
    }

    Client with(String header, String value) {
        var all = new HashMap<>(headers);
        all.put(header, value);
        return new Client(url, all);
    }

    Client bearing(String jwt) {
        return with("Authorization", "Bearer " + jwt);
    }

    /** A client whose calls reflect that write. */
    Client after(Reply write) {
        return with("Relation-Token", write.json().required("token").asString());
    }

    Client pinnedTo(String store) {
        return with("Relation-Source", store);
    }

    /** Waits out a 503, which a pinned read gets whenever its store misses a deadline. */
    Reply read(String path) {
        return await().until(() -> get(path), reply -> reply.status() != 503);
    }

    /** Waits for every copy. */
    void sync() {
        await().until(() -> post("/v1/admin/sync"), reply -> reply.status() != 503)
                .ok();
    }

    Reply get(String path) {
        return send("GET", path, BodyPublishers.noBody());
    }

    Reply put(String path) {
        return send("PUT", path, BodyPublishers.noBody());
    }

    Reply put(String path, String body) {
        return send("PUT", path, json(body));
    }

    Reply post(String path) {
        return send("POST", path, BodyPublishers.noBody());
    }

    Reply post(String path, String body) {
        return send("POST", path, json(body));
    }

    Reply delete(String path) {
        return send("DELETE", path, BodyPublishers.noBody());
    }

    Reply send(String method, String path, BodyPublisher body) {
        var request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(60))
                .method(method, body);
        headers.forEach(request::header);
        try {
            return new Reply(HTTP.send(request.build(), BodyHandlers.ofString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Sends text as it is, for what an HTTP client would refuse to send or to leave unfinished. */
    Socket open(String text) throws IOException {
        URI server = URI.create(url);
        var socket = new Socket(server.getHost(), server.getPort());
        socket.setSoTimeout(10_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    private static BodyPublisher json(String body) {
        return BodyPublishers.ofString(body.replace('\'', '"'));
    }
}
