package dev.relation.cdc.binlog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.lane.Origin;
import dev.relation.core.shard.Layout;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.connect.source.SourceRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of Debezium over one binlog. */
public final class Engine implements Tail {
    private static final Logger log = LoggerFactory.getLogger(Engine.class);

    private static final Duration START_LIMIT = Duration.ofSeconds(30);
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(3);

    /** Debezium creates its plug-ins from class names, and can hand them nothing but text. */
    private static final Map<String, Engine> RUNNING = new ConcurrentHashMap<>();

    /** MySQL drops a reader when another comes with its id, so each process counts from a point of its own. */
    private static final AtomicLong SERVER_IDS =
            new AtomicLong(ThreadLocalRandom.current().nextLong(1L << 30, 3L << 30));

    private final long serverId = SERVER_IDS.incrementAndGet();
    private final String name;
    private final Origin.Login login;
    private final GtidSet startingGtids;
    private final List<String> startingSchema;
    private final Assembler assembler;

    private final CompletableFuture<Boolean> stoppable = new CompletableFuture<>();
    private final CompletableFuture<Boolean> unwanted = new CompletableFuture<>();
    private final CompletableFuture<Optional<Throwable>> ended = new CompletableFuture<>();
    private volatile Supplier<Optional<Throwable>> readFailure = Optional::empty;
    private volatile long deadline = System.nanoTime() + START_LIMIT.toNanos();
    private volatile boolean delivering;

    private Engine(Origin origin, GtidSet after, List<String> schema, Consumer<Transaction> sink) {
        this.name = Layout.nameOf(origin.shard()) + "-" + serverId;
        this.login = origin.login();
        this.startingGtids = after;
        this.startingSchema = schema;
        this.assembler = new Assembler(name, schema, sink);
    }

    public static Tail.Starter on(Origin origin) {
        return (after, schema, sink) -> {
            var engine = new Engine(origin, after, schema, sink);
            Thread.ofPlatform().name(engine.name).daemon().start(engine::run);
            return engine;
        };
    }

    @Override
    public void stop() {
        unwanted.complete(true);
    }

    @Override
    public Optional<RuntimeException> failure() {
        Optional<RuntimeException> failure = readFailure.get().map(this::explain);
        if (failure.isPresent()) {
            return failure;
        }
        if (ended.isDone()) {
            return Optional.of(new IllegalStateException(
                    name + " has stopped", ended.join().orElse(null)));
        }
        // Debezium reports neither a frozen server nor one that closed the connection between two events.
        if (!delivering && System.nanoTime() - deadline > 0) {
            return Optional.of(new IllegalStateException("The binlog of " + login + " has gone silent"));
        }
        return Optional.empty();
    }

    private RuntimeException explain(Throwable failure) {
        boolean passing = Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof IOException
                        || cause instanceof SQLException
                        || cause instanceof TimeoutException
                        || cause instanceof InterruptedException
                        || cause instanceof Error);
        return passing
                ? new IllegalStateException("Lost the binlog of " + login, failure)
                : new UnreadableException("its binlog cannot be read: " + Throwables.getRootCause(failure), failure);
    }

    private void run() {
        RUNNING.put(name, this);
        try {
            DebeziumEngine<?> debezium = DebeziumEngine.create(Connect.class)
                    .using(Settings.of(name, serverId, login))
                    .using(Engine.class.getClassLoader())
                    .notifying(_ -> {}) // Records come through HandOff.
                    .using((_, _, error) -> ended.complete(Optional.ofNullable(error)))
                    .using(new DebeziumEngine.ConnectorCallback() {
                        @Override
                        public void pollingStarted() {
                            stoppable.complete(true);
                        }
                    })
                    .build();
            Thread runner = Thread.currentThread();
            Thread.ofVirtual().start(() -> closeWhenUnwanted(debezium, runner));
            debezium.run();
        } catch (RuntimeException e) {
            ended.complete(Optional.of(e));
        } finally {
            ended.complete(Optional.empty());
            RUNNING.remove(name);
        }
    }

    /** Debezium refuses to be closed while it starts. */
    private void closeWhenUnwanted(DebeziumEngine<?> debezium, Thread runner) {
        CompletableFuture.anyOf(CompletableFuture.allOf(stoppable, unwanted), ended)
                .join();
        try {
            debezium.close();
        } catch (IOException | IllegalStateException e) {
            log.debug("{} had stopped by itself", name, e);
        }
        // Closed just as polling begins, Debezium drops its polling task and then waits for that task for ever.
        runner.interrupt();
    }

    static Engine named(String name) {
        return requireNonNull(RUNNING.get(name), name);
    }

    String database() {
        return login.database();
    }

    GtidSet startingGtids() {
        return startingGtids;
    }

    List<String> startingSchema() {
        return startingSchema;
    }

    void watch(Supplier<Optional<Throwable>> failure) {
        readFailure = failure;
    }

    void receive(SourceRecord record) {
        // Debezium reads on past an event that it could not decode, and would end that transaction without those rows.
        if (unwanted.isDone() || readFailure.get().isPresent()) {
            return;
        }
        delivering = true;
        try {
            assembler.accept(record);
        } finally {
            deadline = System.nanoTime() + SILENCE_LIMIT.toNanos();
            delivering = false;
        }
    }
}
