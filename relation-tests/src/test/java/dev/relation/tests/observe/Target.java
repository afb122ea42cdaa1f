package dev.relation.tests.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.stack.plan.Tokens;
import dev.relation.tests.SharedService;
import dev.relation.v1.RelationsGrpc;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.Consumer;

/** One instance, as its callers and its scraper see it. Headers are given as names and values in turn. */
record Target(URI url, String grpc) {
    static final Tokens TOKENS = SharedService.get().tokens();

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Target shared() {
        return new Target(SharedService.get().url(), SharedService.get().grpc());
    }

    HttpResponse<String> send(String method, String path, String bearer, String... headers) {
        var request = HttpRequest.newBuilder(url.resolve(path))
                .timeout(PATIENCE)
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (!bearer.isEmpty()) {
            request.header("Authorization", "Bearer " + bearer);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    String ok(String method, String path, String... headers) {
        var answer = send(method, path, TOKENS.admin(), headers);
        assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 204);
        return answer.body();
    }

    void overGrpc(String bearer, Consumer<RelationsGrpc.RelationsBlockingStub> calls, String... headers) {
        var metadata = new Metadata();
        metadata.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + bearer);
        for (int i = 0; i < headers.length; i += 2) {
            metadata.put(Metadata.Key.of(headers[i], Metadata.ASCII_STRING_MARSHALLER), headers[i + 1]);
        }
        ManagedChannel channel = Grpc.newChannelBuilder(grpc, InsecureChannelCredentials.create())
                .build();
        try {
            calls.accept(RelationsGrpc.newBlockingStub(channel)
                    .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(metadata))
                    .withDeadlineAfter(PATIENCE));
        } finally {
            channel.shutdownNow();
        }
    }

    Scrape scrape() {
        var answer = send("GET", "/actuator/prometheus", TOKENS.metrics());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return Scrape.parse(answer.body());
    }
}
