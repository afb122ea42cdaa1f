package dev.relation.bench.load;

import dev.relation.bench.request.Plain;
import dev.relation.bench.request.Request;
import dev.relation.bench.request.Request.Signed;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Single calls, for any thread but the event loop. Each throws a {@link WrongAnswer} unless all is well. */
public final class Calls {
    /** Longer than the server waits for anything. */
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private record Timed(long nanos, Supplier<JsonNode> body) {}

    private Calls() {}

    public static JsonNode ask(Client client, Signed call) throws InterruptedException {
        return checked(call.request(), exchange(client, call, true, PATIENCE).body());
    }

    /** For one who waits for a copy: empty if the service says that it is behind or busy. */
    public static Optional<JsonNode> poll(Client client, Signed call) throws InterruptedException {
        try {
            return Optional.of(ask(client, call));
        } catch (WrongAnswer wrong) {
            if (wrong.isUnavailable()) {
                return Optional.empty();
            }
            throw wrong;
        }
    }

    /** How many nanoseconds the answer took. A download is read to its end, and not kept. */
    public static long time(Client client, Signed call) throws InterruptedException {
        Timed answer = exchange(client, call, !(call.request() instanceof Plain), PATIENCE.multipliedBy(10));
        checked(call.request(), answer.body());
        return answer.nanos();
    }

    static JsonNode checked(Request request, Supplier<JsonNode> body) {
        JsonNode answer = body.get();
        if (!request.accepts(answer)) {
            throw new WrongAnswer(describe(request) + " was wrongly answered with " + answer);
        }
        return answer;
    }

    static WrongAnswer failure(Request request, String problem, boolean unavailable) {
        return new WrongAnswer(describe(request) + " failed: " + problem, unavailable);
    }

    public static <T> T await(Future<T> future, Duration patience) throws InterruptedException {
        try {
            return future.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof WrongAnswer wrong ? wrong : new WrongAnswer(String.valueOf(e.getCause()));
        } catch (TimeoutException e) {
            throw new WrongAnswer("a call was not answered in " + patience.toSeconds() + " s");
        }
    }

    private static Timed exchange(Client client, Signed call, boolean keepBody, Duration patience)
            throws InterruptedException {
        var answer = new CompletableFuture<Timed>();
        client.loop().execute(() -> {
            long start = System.nanoTime();
            client.send(call, keepBody, new Client.Reply() {
                @Override
                public void answered(Supplier<JsonNode> body) {
                    answer.complete(new Timed(System.nanoTime() - start, body));
                }

                @Override
                public void failed(String problem, boolean unavailable) {
                    answer.completeExceptionally(failure(call.request(), problem, unavailable));
                }
            });
        });
        return await(answer, patience);
    }

    private static String describe(Request request) {
        return request instanceof Plain plain
                ? plain.name()
                : request.http().method() + " " + request.http().path();
    }
}
