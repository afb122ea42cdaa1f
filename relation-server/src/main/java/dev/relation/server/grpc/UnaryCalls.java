package dev.relation.server.grpc;

import dev.relation.core.refusal.RefusedException;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Answers calls, and sheds those past the limit. Only work counts, so a client that sends slowly holds no place. */
@Component
final class UnaryCalls {
    private final Semaphore places;

    UnaryCalls(GrpcLimits limits) {
        places = new Semaphore(limits.maxCalls());
    }

    <T> void answer(StreamObserver<T> client, Supplier<T> work) {
        T reply;
        try {
            reply = admitted(work);
        } catch (RuntimeException e) {
            client.onError(Statuses.of(e));
            return;
        }
        client.onNext(reply);
        client.onCompleted();
    }

    private <T> T admitted(Supplier<T> work) {
        if (!places.tryAcquire()) {
            throw RefusedException.unavailable("The server has too many calls in flight");
        }
        try {
            return work.get();
        } finally {
            places.release();
        }
    }
}
