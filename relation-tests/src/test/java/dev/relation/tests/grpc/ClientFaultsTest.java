package dev.relation.tests.grpc;

import static dev.relation.tests.grpc.Wire.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.client.Action;
import dev.relation.client.Entry;
import dev.relation.client.Refusal;
import dev.relation.client.RelationClient;
import dev.relation.stack.host.Loopback;
import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.Counts;
import dev.relation.v1.RelationProto.CountsRequest;
import dev.relation.v1.RelationProto.CountsResponse;
import dev.relation.v1.RelationProto.FollowerChunk;
import dev.relation.v1.RelationProto.PairRequest;
import dev.relation.v1.RelationProto.StreamFollowersRequest;
import dev.relation.v1.RelationProto.Written;
import dev.relation.v1.RelationsGrpc;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The Java client against a server that fails to order. */
class ClientFaultsTest {
    /** Stands for a call that gets no answer. */
    private static final Status SILENCE = Status.DATA_LOSS;

    private final int port = Loopback.findFree(1);
    private final Queue<Status> faults = new ConcurrentLinkedQueue<>();
    private final List<Object> received = new CopyOnWriteArrayList<>();
    private final AtomicInteger bearersGiven = new AtomicInteger();
    private final RelationClient client =
            RelationClient.connect(Loopback.HOST + ":" + port, () -> "bearer-" + bearersGiven.incrementAndGet());
    private Server server;

    @BeforeEach
    void start() throws IOException {
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), port))
                .addService(new Faulty())
                .build()
                .start();
    }

    @AfterEach
    void stop() throws InterruptedException {
        server.shutdownNow().awaitTermination();
        client.close();
    }

    @Test
    void aReadIsRetried() {
        faults.addAll(List.of(Status.UNAVAILABLE, Status.UNAVAILABLE));
        assertThat(client.counts(1).followers()).isEqualTo(7);
        assertThat(received).hasSize(3);
    }

    @Test
    void aReadGivesUpAfterFourTries() {
        faults.addAll(Collections.nCopies(9, Status.UNAVAILABLE));
        assertRefused(Refusal.UNAVAILABLE, () -> client.counts(1));
        assertThat(received).hasSize(4);
    }

    @Test
    void aWriteThatMayHaveHappenedIsNeverSentAgain() {
        faults.addAll(List.of(Status.UNAVAILABLE, Status.UNAVAILABLE));
        assertRefused(Refusal.UNAVAILABLE, () -> client.follow(1, 2));
        assertRefused(
                Refusal.UNAVAILABLE, () -> client.apply(Action.FOLLOW.of(1, 2).ifVersion(3)));
        assertThat(received).hasSize(2);
    }

    @Test
    void aWriteWaitsForAServerThatIsRestarting() throws Exception {
        server.shutdownNow().awaitTermination();
        var write = CompletableFuture.supplyAsync(() -> client.follow(1, 2), Thread::startVirtualThread);
        assertRefused(Refusal.UNAVAILABLE, () -> client.counts(1));
        start();
        assertThat(write.get().changed()).isTrue();
        assertThat(received).hasSize(1);
    }

    @Test
    void aSilentServerMeetsTheDeadline() {
        faults.add(SILENCE);
        assertRefused(
                Refusal.UNAVAILABLE,
                () -> client.withDeadline(Duration.ofMillis(300)).counts(1));
    }

    @Test
    void aReadCarriesOnlyTheTokensOfItsUsers() {
        client.follow(1, 2);
        client.follow(3, 4);
        client.counts(2);
        client.counts(5);
        assertThat(((CountsRequest) received.get(2)).getTokensList()).containsExactly("token of 1");
        assertThat(((CountsRequest) received.get(3)).getTokensList()).isEmpty();
    }

    @Test
    void stalenessReachesTheListener() {
        List<Duration> ages = new ArrayList<>();
        client.withOriginListener(origin -> origin.staleness().ifPresent(ages::add))
                .counts(1);
        assertThat(ages).containsExactly(Duration.ofSeconds(9));
    }

    @Test
    void theStreamResumesAfterAnOutageASilenceAndAnExpiredToken() {
        faults.addAll(List.of(Status.UNAVAILABLE, SILENCE, Status.UNAUTHENTICATED));
        assertThat(client.withDeadline(Duration.ofSeconds(1)).allFollowers(1).stream()
                        .map(Entry::userId))
                .containsExactly(1L, 2L, 3L, 4L);
        assertThat(bearersGiven).hasValue(4);
    }

    @Test
    void theStreamStopsWhenAccessIsWithdrawn() {
        faults.add(Status.PERMISSION_DENIED);
        assertRefused(Refusal.FORBIDDEN, () -> client.allFollowers(1).stream().toList());
        assertThat(received).hasSize(1);
    }

    private final class Faulty extends RelationsGrpc.RelationsImplBase {
        @Override
        public void follow(PairRequest request, StreamObserver<Written> caller) {
            answer(
                    request,
                    caller,
                    Written.newBuilder()
                            .setRelationId(new UUID(1, 2).toString())
                            .setChanged(true)
                            .setToken("token of " + request.getUserId())
                            .build());
        }

        @Override
        public void getCounts(CountsRequest request, StreamObserver<CountsResponse> caller) {
            var reply = CountsResponse.newBuilder().addItems(Counts.newBuilder().setFollowers(7));
            reply.getOriginBuilder().getStalenessBuilder().setSeconds(9);
            answer(request, caller, reply.build());
        }

        /** Each call gives the one follower after its cursor, and then meets the next fault. */
        @Override
        public void streamFollowers(StreamFollowersRequest request, StreamObserver<FollowerChunk> caller) {
            long next = request.getCursor().isEmpty() ? 1 : Long.parseLong(request.getCursor()) + 1;
            caller.onNext(FollowerChunk.newBuilder()
                    .addItems(RelationProto.Entry.newBuilder().setUserId(next))
                    .setCursor(Long.toString(next))
                    .build());
            answer(request, caller, FollowerChunk.getDefaultInstance());
        }

        private <T> void answer(Object request, StreamObserver<T> caller, T reply) {
            received.add(request);
            Status fault = faults.poll();
            if (fault == null) {
                caller.onNext(reply);
                caller.onCompleted();
            } else if (fault.getCode() != SILENCE.getCode()) {
                caller.onError(fault.asRuntimeException());
            }
        }
    }
}
