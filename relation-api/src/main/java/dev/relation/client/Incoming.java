package dev.relation.client;

import io.grpc.MethodDescriptor;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One streaming call. A stream may be of any length, so the deadline holds for each message. */
final class Incoming<T> implements AutoCloseable {
    private final BlockingClientCall<?, T> call;
    private final Duration patience;

    <Q> Incoming(Line line, MethodDescriptor<Q, T> method, Q request) {
        call = line.open(method, request);
        patience = line.deadline();
    }

    /** The next message, or null after the last. */
    @Nullable
    T next() {
        try {
            return call.read(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (StatusException e) {
            throw RelationException.of(e);
        } catch (TimeoutException e) {
            close();
            throw new RelationException(Refusal.UNAVAILABLE, "The stream was silent for " + patience, null, e);
        } catch (InterruptedException e) {
            close();
            throw interrupted(e);
        }
    }

    @Override
    public void close() {
        call.cancel("The reader has stopped", null);
    }

    static RelationException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new RelationException(Refusal.UNKNOWN, "Interrupted", null, cause);
    }
}
