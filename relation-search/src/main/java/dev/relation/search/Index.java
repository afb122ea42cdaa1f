package dev.relation.search;

import dev.relation.core.guard.Guard;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Calls to the index. They go through an alias, which OpenSearch never creates by itself, so a write that follows a wipe
 * cannot make an index without the analyzers.
 */
final class Index {
    static final JsonMapper JSON = JsonMapper.builder().build();

    /** The status is one that the caller expects, or else a success. */
    record Reply(HttpStatus status, JsonNode body) {}

    private final String alias;
    private final RestClient client;
    private final Guard guard;

    Index(SearchSettings settings, Duration deadline, Guard guard) {
        this.guard = guard;
        alias = settings.index();
        var requests = new JdkClientHttpRequestFactory(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(1))
                .build());
        requests.setReadTimeout(deadline);
        requests.enableCompression(false);
        client = RestClient.builder()
                .requestFactory(requests)
                .baseUrl(settings.url())
                .defaultHeaders(headers -> {
                    headers.setContentType(MediaType.APPLICATION_JSON);
                    if (!settings.username().isEmpty()) {
                        headers.setBasicAuth(settings.username(), settings.password(), StandardCharsets.UTF_8);
                    }
                })
                .build();
    }

    Guard guard() {
        return guard;
    }

    /** Creates the index unless it is there. */
    void create() {
        try (var definition = new ClassPathResource("index.json", Index.class).getInputStream()) {
            var body = JSON.readTree(definition).asObject();
            body.putObject("aliases").putObject(alias);
            Reply reply = call(HttpMethod.PUT, "-1", JSON.writeValueAsBytes(body), HttpStatus.BAD_REQUEST);
            if (reply.status().isError()
                    && !reply.body().at("/error/type").asString("").equals("resource_already_exists_exception")) {
                throw new IllegalStateException(failure(reply.status().value(), reply.body()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Reply get(String path, HttpStatus... expected) {
        return call(HttpMethod.GET, path, new byte[0], expected);
    }

    JsonNode post(String path, Object body) {
        return call(HttpMethod.POST, path, JSON.writeValueAsBytes(body)).body();
    }

    /** A part of the hits must not pass for all of them. */
    JsonNode search(Map<String, Object> body) {
        return post("/_search?allow_partial_search_results=false&track_total_hits=false", body)
                .at("/hits/hits");
    }

    /** The path goes on from the alias. It holds nothing but numbers and fixed words. */
    Reply call(HttpMethod method, String path, byte[] body, HttpStatus... expected) {
        return guard.call(() -> {
            var request = client.method(method).uri("/" + alias + path);
            return (body.length == 0 ? request : request.body(body)).exchangeForRequiredValue((_, response) -> {
                int status = response.getStatusCode().value();
                JsonNode json = JSON.readTree(response.getBody());
                if (response.getStatusCode().isError()
                        && Stream.of(expected).noneMatch(each -> each.value() == status)) {
                    throw new IllegalStateException(failure(status, json));
                }
                return new Reply(HttpStatus.valueOf(status), json);
            });
        });
    }

    /** The reason is left out, since it may quote a name. */
    private static String failure(int status, JsonNode reply) {
        return "OpenSearch answered " + status + " " + reply.at("/error/type").asString("");
    }
}
