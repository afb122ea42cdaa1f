package dev.relation.tests.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Joiner;
import dev.relation.client.Command;
import dev.relation.client.Counts;
import dev.relation.client.Entry;
import dev.relation.client.Page;
import dev.relation.client.Profile;
import dev.relation.client.Relationship;
import dev.relation.client.Written;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Through HTTP, with nothing but the JDK's client and a JSON parser. */
final class OverRest implements Protocol {
    private record Reply(JsonNode body, String etag) {}

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String base;
    private String token;

    OverRest(String url) {
        base = url + "/v1";
    }

    @Override
    public Written apply(String bearer, Command command) {
        String list = switch (command.action()) {
            case FOLLOW, UNFOLLOW -> "following";
            case ACCEPT, REMOVE_FOLLOWER -> "followers";
            case BLOCK, UNBLOCK -> "blocking";
            case MUTE, UNMUTE -> "muting";
        };
        String method = switch (command.action()) {
            case FOLLOW, ACCEPT, BLOCK, MUTE -> "PUT";
            case UNFOLLOW, REMOVE_FOLLOWER, UNBLOCK, UNMUTE -> "DELETE";
        };
        var request = request(bearer, method, "/users/" + command.user() + "/" + list + "/" + command.other(), null);
        command.version().ifPresent(version -> request.header("If-Match", "\"" + version + "\""));
        Reply reply = send(request, null);
        return written(reply.body(), reply.etag().replace("\"", ""));
    }

    @Override
    public List<Object> batch(String bearer, List<Command> commands) {
        var body = Map.of("commands", commands.stream().map(OverRest::json).toList());
        return send(request(bearer, "POST", "/batch", body), null)
                .body()
                .required("results")
                .valueStream()
                .<Object>map(result -> result.has("changed")
                        ? written(result, result.required("version").asString())
                        : result.findValue("code").asString())
                .toList();
    }

    @Override
    public void setPrivate(String bearer, long user, boolean isPrivate) {
        send(request(bearer, "PUT", "/users/" + user + "/settings", Map.of("private", isPrivate)), null);
    }

    @Override
    public void erase(String bearer, long user) {
        send(request(bearer, "DELETE", "/users/" + user, null), null);
    }

    @Override
    public void sync(String bearer) {
        send(request(bearer, "POST", "/admin/sync", null), null);
    }

    @Override
    public Page page(Reader reader, Listing listing, long user, long other, int limit, String cursor) {
        return page(get(
                reader,
                "/users/" + user + "/" + listing.path() + (listing.namesAnother() ? "/" + other : "") + "?limit="
                        + limit + (cursor == null ? "" : "&cursor=" + cursor)));
    }

    @Override
    public List<Relationship> relationships(Reader reader, long user, List<Long> others) {
        return get(
                        reader,
                        "/users/" + user + "/relationships?ids="
                                + Joiner.on(',').join(others))
                .required("items")
                .valueStream()
                .map(OverRest::relationship)
                .toList();
    }

    @Override
    public List<Counts> counts(Reader reader, List<Long> users) {
        return get(reader, "/counts?ids=" + Joiner.on(',').join(users))
                .required("items")
                .valueStream()
                .map(OverRest::counts)
                .toList();
    }

    @Override
    public Profile profile(Reader reader, long user, long other) {
        JsonNode profile = get(reader, "/users/" + user + "/profile/" + other);
        return new Profile(
                counts(profile.required("counts")),
                relationship(profile.required("relationship")),
                present(profile, "knownFollowers").map(OverRest::page));
    }

    @Override
    public void close() {
        http.close();
    }

    private JsonNode get(Reader reader, String path) {
        // No other store stands in for a pinned one that misses its deadline.
        return await().ignoreExceptionsMatching(
                        failure -> reader.pin() != null && "unavailable".equals(failure.getMessage()))
                .until(() -> send(request(reader.bearer(), "GET", path, null), reader.pin()), _ -> true)
                .body();
    }

    private HttpRequest.Builder request(String bearer, String method, String path, Object body) {
        var request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + bearer);
        if (token != null) {
            request.header("Relation-Token", token);
        }
        return body == null
                ? request.method(method, HttpRequest.BodyPublishers.noBody())
                : request.header("Content-Type", "application/json")
                        .method(
                                method,
                                HttpRequest.BodyPublishers.ofString(
                                        JsonMapper.shared().writeValueAsString(body)));
    }

    private Reply send(HttpRequest.Builder request, String pin) {
        if (pin != null) {
            request.header("Relation-Source", pin);
        }
        HttpResponse<String> response;
        try {
            response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
        JsonNode body = JsonMapper.shared().readTree(response.body());
        if (response.statusCode() >= 400) {
            throw new Refused(body.required("code").asString());
        }
        if (pin != null) {
            assertThat(response.headers().firstValue("Relation-Source")).hasValue(pin);
        }
        token = present(body, "token").map(JsonNode::asString).orElse(token);
        return new Reply(body, response.headers().firstValue("ETag").orElse(null));
    }

    private static Map<String, Object> json(Command command) {
        Map<String, Object> json = new HashMap<>();
        json.put("action", command.action().name().toLowerCase(Locale.ROOT));
        json.put("userId", Long.toString(command.user()));
        json.put("otherId", Long.toString(command.other()));
        command.version().ifPresent(version -> json.put("ifVersion", version));
        return json;
    }

    private static Written written(JsonNode json, String version) {
        return new Written(
                flag(json, "changed"),
                relationship(json.required("relationship")),
                UUID.fromString(json.required("relationId").asString()),
                Long.parseLong(version));
    }

    private static Page page(JsonNode json) {
        return new Page(
                json.required("items")
                        .valueStream()
                        .map(item -> new Entry(
                                id(item), Instant.parse(item.required("since").stringValue())))
                        .toList(),
                present(json, "nextCursor").map(JsonNode::stringValue),
                json.hasNonNull("total") ? OptionalLong.of(json.get("total").longValue()) : OptionalLong.empty());
    }

    private static Relationship relationship(JsonNode json) {
        return new Relationship(
                id(json),
                flag(json, "following"),
                flag(json, "followedBy"),
                flag(json, "requested"),
                flag(json, "requestedBy"),
                flag(json, "blocking"),
                flag(json, "blockedBy"),
                flag(json, "muting"));
    }

    private static Counts counts(JsonNode json) {
        return new Counts(
                id(json),
                json.required("following").longValue(),
                json.required("followers").longValue());
    }

    private static long id(JsonNode json) {
        return Long.parseLong(json.required("userId").stringValue());
    }

    private static boolean flag(JsonNode json, String name) {
        return json.required(name).booleanValue();
    }

    private static Optional<JsonNode> present(JsonNode json, String name) {
        return json.hasNonNull(name) ? Optional.of(json.get(name)) : Optional.empty();
    }
}
