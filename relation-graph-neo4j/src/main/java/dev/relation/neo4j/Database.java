package dev.relation.neo4j;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.guard.Guard;
import dev.relation.core.lane.FencedException;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;
import org.springframework.data.neo4j.core.transaction.Neo4jTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs Cypher under deadlines of the client's own, since a frozen server keeps its connections open. */
final class Database {
    /** The most calls under way at once, abandoned ones included, and so the most connections. */
    static final int MAX_CALLS = 96;

    static final Duration POLL_DEADLINE = Duration.ofSeconds(1);
    static final Duration DEADLINE = Duration.ofSeconds(5);

    private static final int MAX_READS = 8;
    private static final Duration READ_PATIENCE = Duration.ofMillis(50);

    /** Hints fix every plan, so planning again as the graph grows would only make some read slow. */
    private static final String KEEP_PLAN = "CYPHER replan=skip ";

    private final Neo4jClient client;
    private final Neo4jTransactionManager transactions;
    private final Guard reads = new Guard("Neo4j", MAX_READS, READ_PATIENCE);
    private final Semaphore calls = new Semaphore(MAX_CALLS);

    Database(Driver driver) {
        // A wiped or restored server would never reach a bookmark. None is needed while every call goes to the writer.
        client = Neo4jClient.with(driver)
                .withNeo4jBookmarkManager(Neo4jBookmarkManager.noop())
                .build();
        transactions = Neo4jTransactionManager.with(driver)
                .withBookmarkManager(Neo4jBookmarkManager.noop())
                .build();
    }

    /** Runs one statement, from within {@link #read}, {@link #call} or {@link #write}. */
    @CanIgnoreReturnValue
    List<Record> run(String cypher, Map<String, Object> parameters) {
        return List.copyOf(client.query(KEEP_PLAN + cypher)
                .bindAll(parameters)
                .fetchAs(Record.class)
                .mappedBy((_, row) -> row)
                .all());
    }

    /** Refuses unless the server answers within a second. */
    void ping() {
        call(POLL_DEADLINE, () -> run("RETURN 1", Map.of()));
    }

    Guard guard() {
        return reads;
    }

    /** Work for a request, which goes through the breaker and takes one of a few places. */
    <T> T read(Supplier<T> work) {
        return reads.call(() -> within(DEADLINE, work));
    }

    /** Work in the background, which takes nothing from requests. Each statement commits by itself. */
    @CanIgnoreReturnValue
    <T> T call(Duration deadline, Supplier<T> work) {
        try {
            return within(deadline, work);
        } catch (RefusedException | FencedException e) {
            throw e;
        } catch (RuntimeException e) {
            throw RefusedException.unavailable("Neo4j is not answering", e);
        }
    }

    /** Background work in one transaction. The server keeps the deadline too, which frees a frozen client's locks. */
    void write(Duration deadline, Runnable work) {
        var transaction = new TransactionTemplate(transactions);
        transaction.setTimeout(Math.toIntExact(deadline.toSeconds() + 1));
        call(deadline, () -> {
            transaction.executeWithoutResult(_ -> work.run());
            return true;
        });
    }

    /** A late answer is thrown as a failure, not as a refusal, so that the breaker counts it. */
    private <T> T within(Duration deadline, Supplier<T> work) {
        if (!calls.tryAcquire()) {
            throw RefusedException.unavailable("Neo4j has too many calls under way");
        }
        var task = new FutureTask<>(work::get);
        Thread.ofVirtual().name("neo4j-call").start(() -> {
            task.run();
            calls.release();
        });
        try {
            return task.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
            throw new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw new QueryTimeoutException("No answer in " + deadline.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusedException.unavailable("A call to Neo4j was interrupted", e);
        } finally {
            // The driver closes the connection of a thread that is interrupted, which ends an abandoned call.
            task.cancel(true);
        }
    }
}
