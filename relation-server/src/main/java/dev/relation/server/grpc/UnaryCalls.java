package dev.relation.server.grpc;

import dev.relation.core.refusal.RefusedException;
import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Capacity;
import io.grpc.stub.StreamObserver;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Answers calls, and sheds those past the limit. Only work counts, so a client that sends slowly holds no place. */
@Component
final class UnaryCalls {
    private final Capacity capacity;

    UnaryCalls(GrpcLimits limits, CallMeters meters) {
        capacity = meters.capacity("grpc.max-calls", limits.maxCalls());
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
        if (!capacity.tryEnter()) {
            throw RefusedException.unavailable("The server has too many calls in flight");
        }
        try {
            return work.get();
        } finally {
            capacity.leave();
        }
    }
}
