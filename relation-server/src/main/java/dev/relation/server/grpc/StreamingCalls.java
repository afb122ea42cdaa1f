package dev.relation.server.grpc;

import dev.relation.core.access.Caller;
import dev.relation.core.refusal.RefusedException;
import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Capacity;
import io.grpc.Context;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Sends streams at the pace of their clients. Between two chunks a stream holds a virtual thread and nothing else. */
@Component
final class StreamingCalls {
    /** How often a waiting stream looks at its token and at whether the server is stopping. */
    private static final Duration GLANCE = Duration.ofSeconds(1);

    private final Capacity forServices;
    private final Capacity forUsers;
    private final Duration maxStall;
    private volatile boolean stopping;

    StreamingCalls(GrpcLimits limits, CallMeters meters) {
        forServices = meters.capacity("grpc.max-streams", limits.maxStreams());
        forUsers = meters.capacity("grpc.max-user-streams", limits.maxUserStreams());
        maxStall = limits.maxStall();
    }

    /** @param chunks gives an iterator that reads only when it is asked */
    <T> void send(StreamObserver<T> observer, Supplier<Iterator<T>> chunks) {
        Bearer bearer = Bearer.current();
        Capacity capacity = bearer.caller() instanceof Caller.User ? forUsers : forServices;
        if (!capacity.tryEnter()) {
            observer.onError(Statuses.of(RefusedException.unavailable("The server has too many streams open")));
            return;
        }
        var sender = new Sender<>((ServerCallStreamObserver<T>) observer, bearer);
        // gRPC reports readiness and cancellation only once the calling thread has returned.
        Thread.startVirtualThread(Context.current().wrap(() -> {
            try {
                sender.run(chunks);
            } finally {
                capacity.leave();
            }
        }));
    }

    /** Ends every stream with UNAVAILABLE, so that its client resumes on another instance. */
    void endAll() {
        stopping = true;
    }

    private final class Sender<T> {
        private final ServerCallStreamObserver<T> client;
        private final Bearer bearer;
        private final Semaphore news = new Semaphore(0);

        Sender(ServerCallStreamObserver<T> client, Bearer bearer) {
            this.client = client;
            this.bearer = bearer;
            client.setOnReadyHandler(news::release);
            client.setOnCancelHandler(news::release);
        }

        void run(Supplier<Iterator<T>> source) {
            try {
                Iterator<T> chunks = source.get();
                while (awaitReady() && chunks.hasNext()) {
                    client.onNext(chunks.next());
                }
                client.onCompleted();
            } catch (RuntimeException | InterruptedException e) {
                client.onError(Statuses.of(e));
            }
        }

        /** Returns false if the client has gone. */
        private boolean awaitReady() throws InterruptedException {
            long start = System.nanoTime();
            while (!client.isCancelled()) {
                bearer.recheck().run();
                if (stopping) {
                    throw RefusedException.unavailable("The server is stopping");
                }
                if (client.isReady()) {
                    return true;
                }
                if (System.nanoTime() - start > maxStall.toNanos()) {
                    throw RefusedException.unavailable("The client read nothing for " + maxStall.toSeconds() + " s");
                }
                if (news.tryAcquire(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
                    news.drainPermits();
                }
            }
            return false;
        }
    }
}
