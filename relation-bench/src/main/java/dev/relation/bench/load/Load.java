package dev.relation.bench.load;

import dev.relation.bench.request.Request;
import dev.relation.bench.request.Request.Signed;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One burst of requests, which ends when the last is answered. It checks every status and a sample of the bodies, and
 * throws a {@link WrongAnswer} for the first that is wrong. Its state belongs to the client's event loop.
 */
public final class Load {
    private static final int SAMPLE = 64;

    private final Client client;
    private final Supplier<Signed> requests;
    private final ObjLongConsumer<Request> observer;
    private final Histogram nanos = new Histogram(3);
    private final CompletableFuture<Histogram> done = new CompletableFuture<>();
    private volatile @Nullable RuntimeException failure;
    private long sent;

    /** Calls under way, and one more until the last has been sent. */
    private int open = 1;

    private Load(Client client, Supplier<Signed> requests, ObjLongConsumer<Request> observer) {
        this.client = client;
        this.observer = observer;
        this.requests = requests;
    }

    /** Each of 64 clients sends its next request when its last is answered. Gives how many were answered. */
    public static long closedLoop(Client client, Supplier<Signed> requests, Duration length)
            throws InterruptedException {
        return closedLoop(client, requests, Client.CONCURRENCY, length);
    }

    public static long closedLoop(Client client, Supplier<Signed> requests, int clients, Duration length)
            throws InterruptedException {
        var load = new Load(client, requests, (_, _) -> {});
        long end = System.nanoTime() + length.toNanos();
        client.loop().execute(() -> {
            for (int i = 0; i < clients; i++) {
                load.sendUntil(end);
            }
            load.closeOne();
        });
        return Calls.await(load.done, length.plus(Calls.PATIENCE)).getTotalCount();
    }

    /** Sends at a fixed rate, answered or not. Gives the nanoseconds from when each request was due to its answer. */
    public static Histogram openLoop(Client client, Supplier<Signed> requests, int perSecond, Duration length)
            throws InterruptedException {
        return openLoop(client, requests, perSecond, length, (_, _) -> {});
    }

    /** Also tells the observer, on the event loop, the nanoseconds of each request. */
    public static Histogram openLoop(
            Client client, Supplier<Signed> requests, int perSecond, Duration length, ObjLongConsumer<Request> observer)
            throws InterruptedException {
        var load = new Load(client, requests, observer);
        long start = System.nanoTime();
        for (long i = 0; i < perSecond * length.toMillis() / 1000 && load.failure == null; i++) {
            long due = start + i * 1_000_000_000 / perSecond;
            sleepUntil(due);
            client.loop().execute(() -> load.send(due, () -> {}));
        }
        client.loop().execute(load::closeOne);
        return Calls.await(load.done, Calls.PATIENCE.multipliedBy(2));
    }

    public static void sleepUntil(long nanoTime) throws InterruptedException {
        for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
            LockSupport.parkNanos(left);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    private void sendUntil(long end) {
        long now = System.nanoTime();
        if (now - end < 0 && failure == null) {
            send(now, () -> sendUntil(end));
        }
    }

    private void send(long due, Runnable then) {
        Signed call = requests.get();
        boolean sampled = sent++ % SAMPLE == 0;
        open++;
        client.send(call, sampled, new Client.Reply() {
            @Override
            public void answered(Supplier<JsonNode> body) {
                long took = System.nanoTime() - due;
                nanos.recordValue(took);
                observer.accept(call.request(), took);
                try {
                    if (sampled) {
                        Calls.checked(call.request(), body);
                    }
                    then.run();
                } catch (RuntimeException e) {
                    fail(e);
                }
                closeOne();
            }

            @Override
            public void failed(String problem, boolean unavailable) {
                fail(Calls.failure(call.request(), problem, unavailable));
                closeOne();
            }
        });
    }

    private void fail(RuntimeException cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    private void closeOne() {
        if (--open == 0) {
            RuntimeException cause = failure;
            var _ = cause == null ? done.complete(nanos) : done.completeExceptionally(cause);
        }
    }
}
