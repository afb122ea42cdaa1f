package dev.relation.bench.side;

import dev.relation.bench.load.Calls;
import dev.relation.bench.load.Client;
import dev.relation.bench.load.GrpcClient;
import dev.relation.bench.load.RestClient;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.request.Plain;
import dev.relation.bench.request.Truth;
import dev.relation.stack.Stack;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Tokens;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** A running service with its stores, and what it should hold. */
public record Side(Service service, Stack stack, Truth truth, EventLoop loop) {
    private static final Duration CATCH_UP_LIMIT = Duration.ofMinutes(10);

    public Client rest() {
        return new RestClient(loop, stack.plan().httpPort());
    }

    public Client grpc() {
        return new GrpcClient(loop, stack.plan().grpcPort());
    }

    public Tokens tokens() {
        return stack.plan().tokens();
    }

    /** The CPU-seconds that each process has used so far. */
    public Map<String, Double> cpuSeconds() {
        var seconds = new LinkedHashMap<String, Double>();
        stack.members()
                .reversed()
                .forEach(member -> seconds.put(member.name(), member.cpuTime().toMillis() / 1e3));
        return seconds;
    }

    /** The CPU-seconds that each process has used since an earlier reading. */
    public Map<String, Double> cpuSecondsSince(Map<String, Double> before) {
        Map<String, Double> seconds = cpuSeconds();
        seconds.replaceAll((name, now) -> now - before.getOrDefault(name, 0.0));
        return seconds;
    }

    /**
     * Returns once every copy holds every write. The baseline's do when it answers, and while a store is down one of
     * Relation's cannot.
     */
    public void catchUp() throws InterruptedException {
        if (service == Service.BASELINE
                || stack.members().stream().anyMatch(member -> member.state() != Member.State.RUNNING)) {
            return;
        }
        Instant limit = Instant.now().plus(CATCH_UP_LIMIT);
        try (Client client = rest()) {
            while (Calls.poll(client, new Plain("POST /v1/admin/sync").signed(tokens().admin()))
                    .isEmpty()) {
                if (Instant.now().isAfter(limit)) {
                    throw new WrongAnswer("the copies did not catch up in " + CATCH_UP_LIMIT.toMinutes() + " minutes");
                }
                Thread.sleep(100);
            }
        }
    }

    /** Throws unless Relation, once it has caught up, counts exactly the follows generated and sent. */
    public void requireEveryFollow() throws InterruptedException {
        long missing = missingFollows();
        if (missing != 0) {
            throw miscounted(missing);
        }
    }

    public static WrongAnswer miscounted(long missing) {
        return new WrongAnswer("Relation counts %+d follows against those that it was sent".formatted(-missing));
    }

    /** How many follows Relation lacks, of those generated and sent, once it has caught up. The baseline has no total. */
    public long missingFollows() throws InterruptedException {
        if (service == Service.BASELINE) {
            return 0;
        }
        catchUp();
        try (Client client = rest()) {
            return truth.follows()
                    - Calls.ask(client, new Plain("GET /v1/stats").signed(tokens().admin()))
                            .path("follows")
                            .asLong(0);
        }
    }
}
