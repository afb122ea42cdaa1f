package dev.relation.bulk.stage;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.LongBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Runs one statement on facts while they are still being added, which it sees as the table {@code feed()} with the
 * columns {@code kind, from_id, to_id, since}. DuckDB's appender takes three times the work, and a table between.
 */
final class Feed implements AutoCloseable {
    /** DuckDB's vector size. */
    private static final int CHUNK = 2048;

    private static final int COLUMNS = 4;
    private static final int CHUNKS_WAITING = 64;
    private static final int RECHECK_MILLIS = 50;

    /** An empty chunk is the last. */
    private final BlockingQueue<LongBuffer> chunks = new ArrayBlockingQueue<>(CHUNKS_WAITING);

    private final Thread runner;
    private LongBuffer chunk = LongBuffer.allocate(CHUNK * COLUMNS);
    private volatile boolean abandoned;
    private volatile @Nullable SQLException failure;

    Feed(Connection connection, String sql) throws SQLException {
        try (var function = DuckDBFunctions.tableFunction()) {
            function.withName("feed").withFunction(new Scan()).register(connection);
        }
        runner = Thread.ofPlatform().name("staging").daemon().start(() -> run(connection, sql));
    }

    void add(Fact fact) throws SQLException {
        chunk.put(fact.kind().code()).put(fact.user()).put(fact.other()).put(fact.since());
        if (!chunk.hasRemaining()) {
            handOver();
        }
    }

    /** Returns once the statement is done. */
    void finish() throws SQLException {
        if (chunk.position() > 0) {
            handOver();
        }
        handOver();
        Uninterruptibles.joinUninterruptibly(runner);
        rethrow();
    }

    /** Makes a statement that is still running fail. */
    @Override
    public void close() {
        abandoned = true;
        chunks.clear();
        chunks.add(LongBuffer.allocate(0));
        Uninterruptibles.joinUninterruptibly(runner);
    }

    private void run(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            // Were another of DuckDB's threads to take the scan, this one would spin while it waited.
            statement.execute("SET VARIABLE threads = current_setting('threads'); SET threads = 1");
            statement.execute(sql);
            statement.execute("SET threads = getvariable('threads')");
        } catch (SQLException e) {
            failure = e;
        } catch (RuntimeException | Error e) {
            failure = new SQLException(e);
        }
    }

    /** A statement that has failed takes no more, so a full queue alone is no reason to wait. */
    private void handOver() throws SQLException {
        chunk.flip();
        try {
            while (!chunks.offer(chunk, RECHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                rethrow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("interrupted", e);
        }
        chunk = LongBuffer.allocate(CHUNK * COLUMNS);
    }

    private void rethrow() throws SQLException {
        if (failure != null) {
            throw failure;
        }
    }

    private final class Scan implements DuckDBTableFunction<Feed, Feed, Feed> {
        @Override
        public Feed bind(DuckDBTableFunctionBindInfo table) {
            table.addResultColumn("kind", Byte.class)
                    .addResultColumn("from_id", Long.class)
                    .addResultColumn("to_id", Long.class)
                    .addResultColumn("since", Long.class);
            return Feed.this;
        }

        @Override
        public Feed init(DuckDBTableFunctionInitInfo scan) {
            scan.setMaxThreads(1);
            return Feed.this;
        }

        @Override
        public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter out) throws InterruptedException {
            LongBuffer facts = chunks.take();
            if (abandoned) {
                throw new IllegalStateException("the input was abandoned");
            }
            DuckDBWritableVector kind = out.vector(0);
            DuckDBWritableVector from = out.vector(1);
            DuckDBWritableVector to = out.vector(2);
            DuckDBWritableVector since = out.vector(3);
            int rows = facts.remaining() / COLUMNS;
            for (int row = 0; row < rows; row++) {
                kind.setByte(row, (byte) facts.get());
                from.setLong(row, facts.get());
                to.setLong(row, facts.get());
                since.setLong(row, facts.get());
            }
            return rows;
        }
    }
}
