package dev.relation.bench.intake;

import dev.relation.bench.load.Calls;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Follow;
import dev.relation.bench.side.Side;
import dev.relation.bench.side.Stopwatch;
import dev.relation.stack.plan.Endpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.exceptions.TransientException;

/**
 * The usual consumer: one get-or-create query for each message. Whatever is in doubt goes its way. It is handed its
 * messages already read, and commits each in the query's own round trip.
 */
public final class Rival implements AutoCloseable {
    /** For each number of threads. */
    public static final int ROUNDS = 2;

    private static final List<Integer> THREADS = List.of(1, 4, 16, 64);

    /** The first ones leave the JIT compilers a core. */
    private static final List<Integer> WARM_UP = List.of(1, 1, 1, 1, 4, 16);

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final SessionConfig DATABASE = SessionConfig.forDatabase("neo4j");
    private static final String GET_OR_CREATE = """
            MERGE (a:User {user_id: $from})
            MERGE (b:User {user_id: $to})
            MERGE (a)-[r:Follow]->(b)
            ON CREATE SET r.from_id = $from, r.to_id = $to, r.follow_time = $time
            """;

    private final Side side;
    private final Supplier<Follow> follows;
    private final Consumer<String> progress;
    private final Driver driver;

    Rival(Side side, Supplier<Follow> follows, Consumer<String> progress) {
        this.side = side;
        this.follows = follows;
        this.progress = progress;
        Endpoint neo4j = side.stack().plan().neo4j();
        this.driver = GraphDatabase.driver(
                neo4j.url(),
                AuthTokens.basic(neo4j.username(), neo4j.password()),
                Config.builder().withTelemetryDisabled(true).build());
    }

    /** The best round of each number of threads. */
    List<Throughput> measure(Duration round) throws InterruptedException {
        for (int threads : WARM_UP) {
            run("warm-up", threads, round);
        }
        var best = new TreeMap<Integer, Throughput>();
        for (int pass = 0; pass < ROUNDS; pass++) {
            for (int threads : pass % 2 == 0 ? THREADS.reversed() : THREADS) {
                best.merge(
                        threads,
                        run("round", threads, round),
                        BinaryOperator.maxBy(Comparator.comparingDouble(Throughput::perSecond)));
            }
        }
        requireEveryFollow();
        return List.copyOf(best.values());
    }

    /** Throws unless Neo4j holds as many follows as were generated and drawn, whoever wrote them. */
    void requireEveryFollow() throws InterruptedException {
        long held = Calls.await(
                CompletableFuture.supplyAsync(() -> {
                    try (Session session = driver.session(DATABASE)) {
                        return session.run("MATCH ()-[r:Follow]->() RETURN count(r)")
                                .single()
                                .get(0)
                                .asLong();
                    }
                }),
                PATIENCE);
        if (held != side.truth().follows()) {
            throw new WrongAnswer(
                    "Neo4j holds " + held + " follows, not " + side.truth().follows());
        }
    }

    @Override
    public void close() {
        driver.close();
    }

    private Throughput run(String phase, int threads, Duration length) throws InterruptedException {
        var pool =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().factory());
        try {
            var watch = new Stopwatch(side);
            long end = System.nanoTime() + length.toNanos();
            var consumers = new ArrayList<Future<Long>>();
            for (int i = 0; i < threads; i++) {
                consumers.add(pool.submit(() -> consumeUntil(end)));
            }
            long taken = 0;
            for (Future<Long> consumer : consumers) {
                taken += Calls.await(consumer, length.plus(PATIENCE));
            }
            Throughput run = watch.read("rival, " + threads + " at a time", taken);
            progress.accept("  %s, %s: %,.0f a second".formatted(run.name(), phase, run.perSecond()));
            return run;
        } finally {
            pool.shutdownNow();
        }
    }

    private long consumeUntil(long end) {
        long taken = 0;
        try (Session session = driver.session(DATABASE)) {
            for (; System.nanoTime() - end < 0; taken++) {
                write(session, next());
            }
        }
        return taken;
    }

    private synchronized Follow next() {
        return follows.get();
    }

    private static void write(Session session, Follow follow) {
        Map<String, Object> parameters = Map.of(
                "from", follow.graph().id(follow.user()),
                "to", follow.graph().id(follow.other()),
                "time", System.currentTimeMillis());
        for (int tries = 1; ; tries++) {
            try {
                session.run(GET_OR_CREATE, parameters).consume();
                return;
            } catch (TransientException deadlock) {
                // The driver's own retry would first wait for a second.
                if (tries == 100) {
                    throw deadlock;
                }
            }
        }
    }
}
