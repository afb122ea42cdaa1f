package dev.relation.tests.grpc;

import static dev.relation.tests.grpc.Wire.assertRefused;
import static io.grpc.Status.Code.UNAUTHENTICATED;
import static io.grpc.Status.Code.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.client.Refusal;
import dev.relation.client.RelationClient;
import dev.relation.stack.plan.Tokens;
import dev.relation.tests.SharedService;
import dev.relation.v1.RelationProto.FollowerChunk;
import dev.relation.v1.RelationProto.Settings;
import dev.relation.v1.RelationProto.StreamFollowersRequest;
import dev.relation.v1.RelationProto.UserRequest;
import dev.relation.v1.RelationsGrpc;
import io.grpc.TlsChannelCredentials;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.ReadinessState;

@Timeout(120)
class ServerLimitsTest {
    private static final UserRequest USER =
            UserRequest.newBuilder().setUserId(1).build();
    private static final StreamFollowersRequest STREAM =
            StreamFollowersRequest.newBuilder().setUserId(1).build();

    private final Tokens tokens = SharedService.get().tokens();
    private SmallServer server;
    private Wire wire;

    @AfterEach
    void stop() {
        wire.close();
        server.close();
    }

    @Test
    void aStreamReadsNoFurtherAheadThanTheClientsWindow() {
        start();
        Iterator<FollowerChunk> chunks = open(tokens.service());
        assertThat(awaitStall()).isLessThan(12);
        for (int i = 0; i < 50; i++) {
            assertThat(chunks.next().getItemsCount()).isEqualTo(1000);
        }
        assertThat(awaitStall()).isBetween(50, 62);
    }

    @Test
    void closingAStreamEndsItOnTheServerAndFreesItsPlace() {
        start("relation.grpc.max-streams=1");
        try (var client = RelationClient.connect(server.address, tokens.service())) {
            for (int i = 0; i < 2; i++) {
                try (var followers = client.allFollowers(1).stream()) {
                    assertThat(followers.limit(1500).toList()).hasSize(1500);
                    assertRefused(UNAVAILABLE, "unavailable", () -> open(tokens.service()));
                }
            }
        }
    }

    @Test
    void endUsersCannotTakeTheStreamsOfServices() {
        start("relation.grpc.max-user-streams=1");
        open(tokens.user(1));
        assertRefused(UNAVAILABLE, "unavailable", () -> open(tokens.user(1)));
        assertThat(open(tokens.service()).hasNext()).isTrue();
    }

    @Test
    void aStalledClientLosesItsPlace() {
        start("relation.grpc.max-streams=1", "relation.grpc.max-stall=1s");
        Iterator<FollowerChunk> stalled = open(tokens.service());
        await().ignoreExceptions().until(() -> open(tokens.service()).hasNext());
        assertThat(assertRefused(UNAVAILABLE, "unavailable", () -> drain(stalled))
                        .getMessage())
                .contains("read nothing");
    }

    @Test
    void aStreamEndsWithItsToken() {
        start();
        Iterator<FollowerChunk> chunks =
                open(tokens.lasting(Duration.ofSeconds(3)).service());
        assertRefused(UNAUTHENTICATED, "unauthenticated", () -> drain(chunks));
    }

    @Test
    void callsPastTheLimitAreShedWhileHealthStillAnswers() throws Exception {
        start("relation.grpc.max-calls=1");
        Future<Settings> held = holdACall();
        assertRefused(
                UNAVAILABLE,
                "unavailable",
                () -> wire.relations(tokens.service()).getSettings(USER));
        assertThat(health()).isEqualTo(ServingStatus.SERVING);
        assertThat(server.meters
                        .counter("relation.shed", "limit", "grpc.max-calls")
                        .count())
                .isOne();

        server.gate.release(2);
        assertThat(held.get().getPrivate()).isTrue();
        // A call keeps its place for a moment after its answer has gone out.
        await().ignoreExceptions()
                .until(() -> wire.relations(tokens.service()).getSettings(USER).getPrivate());
    }

    @Test
    void healthFollowsReadiness() {
        start();
        AvailabilityChangeEvent.publish(server.context, ReadinessState.REFUSING_TRAFFIC);
        assertThat(health()).isEqualTo(ServingStatus.NOT_SERVING);
    }

    @Test
    void aFaultInTheServerShowsNoInsides() {
        start();
        try (var client = RelationClient.connect(server.address, tokens.service())) {
            // This server's Reads has no graph.
            assertThat(assertRefused(Refusal.UNKNOWN, () -> client.counts(1)))
                    .hasMessage("UNKNOWN: The call failed, and the server's log says why");
        }
    }

    @Test
    void shutdownFinishesCallsAndEndsStreams() throws Exception {
        start();
        Future<Settings> held = holdACall();
        Iterator<FollowerChunk> chunks = open(tokens.service());
        var stopped = CompletableFuture.runAsync(server::close, Thread::startVirtualThread);

        assertThat(assertRefused(UNAVAILABLE, "unavailable", () -> drain(chunks))
                        .getMessage())
                .contains("stopping");
        assertThat(stopped).isNotDone();
        server.gate.release();
        assertThat(held.get().getPrivate()).isTrue();
        stopped.get(20, TimeUnit.SECONDS);
    }

    @Test
    void tlsNeedsOnlyAnSslBundle(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("server.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=test",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-storepass",
                                "test-only",
                                "-keystore",
                                store.toString())
                        .start()
                        .waitFor())
                .isZero();
        start(
                "spring.ssl.bundle.jks.grpc.keystore.location=" + store.toUri(),
                "spring.ssl.bundle.jks.grpc.keystore.password=test-only",
                "spring.grpc.server.ssl.bundle=grpc");
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(store.toFile(), "test-only".toCharArray()));
        var trusting = TlsChannelCredentials.newBuilder()
                .trustManager(trust.getTrustManagers())
                .build();
        server.gate.release(2);

        try (var secure = RelationClient.connect(server.address, tokens::service, trusting);
                var wary = RelationClient.connect(server.address, tokens::service, TlsChannelCredentials.create())) {
            assertThat(secure.isPrivate(1)).isTrue();
            assertRefused(Refusal.UNAVAILABLE, () -> wary.isPrivate(1));
        }
    }

    private void start(String... settings) {
        server = new SmallServer(settings);
        wire = new Wire(server.address);
    }

    private Iterator<FollowerChunk> open(String bearer) {
        Iterator<FollowerChunk> chunks = wire.relations(bearer).streamFollowers(STREAM);
        assertThat(chunks.hasNext()).isTrue();
        return chunks;
    }

    private ServingStatus health() {
        return HealthGrpc.newBlockingStub(wire.channel)
                .check(HealthCheckRequest.getDefaultInstance())
                .getStatus();
    }

    private Future<Settings> holdACall() {
        Future<Settings> call =
                RelationsGrpc.newFutureStub(wire.as(tokens.service())).getSettings(USER);
        await().until(server.gate::hasQueuedThreads);
        return call;
    }

    /** How many pages had been read when reading stopped. */
    private int awaitStall() {
        var seen = new AtomicInteger(-1);
        await().during(Duration.ofMillis(500)).until(() -> seen.getAndSet(server.pagesRead.get()) == seen.get());
        return seen.get();
    }

    private static void drain(Iterator<FollowerChunk> chunks) {
        chunks.forEachRemaining(_ -> {});
    }
}
