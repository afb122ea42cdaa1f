package dev.relation.bulk.stage;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.function.Consumer;

/**
 * All of an import's input, checked and without duplicates or self-loops, in a DuckDB database of bounded memory.
 *
 * <p>Its table is {@code fact(kind, from_id, to_id, since)}, where {@code kind} is a {@link Kind#code}, and {@code since}
 * is the earliest time given, in epoch milliseconds, or NULL.
 */
public final class Staging implements AutoCloseable {
    private static final int MEGABYTES = 1000;

    /** Where an input goes. For one thread. */
    public interface Intake {
        void add(Fact fact);

        void countRejected();

        /** A private folder, which lasts as long as the staging. */
        Path folder();
    }

    private final Scratch scratch;
    private final Connection connection;
    private final Counts counts;

    private Staging(Scratch scratch, Consumer<Intake> input) throws SQLException {
        this.scratch = scratch;
        connection = DuckDb.open(scratch.folder().resolve("spill"), MEGABYTES);
        try {
            counts = fill(input);
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Stages all that {@code input} adds, in a new folder under {@code temporary}. A failure leaves nothing behind. */
    public static Staging of(Path temporary, Consumer<Intake> input) {
        Scratch scratch = Scratch.in(temporary);
        try {
            return new Staging(scratch, input);
        } catch (SQLException e) {
            scratch.close();
            throw failure(e);
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /** Results are streamed, so close one before the next statement. The staging closes the connection. */
    Connection connection() {
        return connection;
    }

    /** A private folder for files made from the staging, and removed with it. */
    public Path folder() {
        return scratch.folder();
    }

    public Counts counts() {
        return counts;
    }

    /** How many users have a follow either way. This scans the follows. */
    public long countUsers() {
        return count("(SELECT DISTINCT unnest([from_id, to_id]) FROM " + rowsOf(Kind.FOLLOW) + ")");
    }

    /** The facts of this kind with the lowest ids. */
    public List<Fact> first(Kind kind, int limit) {
        var facts = new ArrayList<Fact>();
        select(kind, " LIMIT " + limit, facts::add);
        return facts;
    }

    /** Streams the facts of this kind in order of their ids. */
    public void forEach(Kind kind, Consumer<Fact> action) {
        select(kind, "", action);
    }

    @Override
    public void close() {
        try (scratch) {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Counts fill(Consumer<Intake> input) throws SQLException {
        Feeding intake;
        try (var feed = new Feed(connection, """
                CREATE TABLE fact AS
                SELECT kind, from_id, to_id, min(nullif(since, %d)) AS since FROM feed() GROUP BY ALL""".formatted(Fact.NO_TIME))) {
            intake = new Feeding(feed);
            input.accept(intake);
            feed.finish();
        }
        var kinds = new EnumMap<Kind, Long>(Kind.class);
        long duplicates = intake.fed;
        for (Kind kind : Kind.values()) {
            long kept = count(rowsOf(kind));
            kinds.put(kind, kept);
            duplicates -= kept;
        }
        return new Counts(kinds, duplicates, intake.selfLoops, intake.rejected);
    }

    private static String rowsOf(Kind kind) {
        return "(SELECT from_id, to_id, coalesce(since, %d) FROM fact WHERE kind = %d)"
                .formatted(Fact.NO_TIME, kind.code());
    }

    private void select(Kind kind, String limit, Consumer<Fact> action) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("FROM " + rowsOf(kind) + " ORDER BY 1, 2" + limit)) {
            while (rows.next()) {
                action.accept(new Fact(kind, rows.getLong(1), rows.getLong(2), rows.getLong(3)));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The number of rows in a table, or in a query in brackets. */
    long count(String rows) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT count(*) FROM " + rows)) {
            result.next();
            return result.getLong(1);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** What to throw when a statement on the connection fails. */
    static BulkException failure(SQLException e) {
        return new BulkException("staging failed (--temp-dir chooses its disk): " + e.getMessage(), e);
    }

    private final class Feeding implements Intake {
        private final Feed feed;
        private long fed;
        private long selfLoops;
        private long rejected;

        Feeding(Feed feed) {
            this.feed = feed;
        }

        @Override
        public void add(Fact fact) {
            if (fact.isSelfLoop()) {
                selfLoops++;
                return;
            }
            try {
                feed.add(fact);
                fed++;
            } catch (SQLException e) {
                throw failure(e);
            }
        }

        @Override
        public void countRejected() {
            rejected++;
        }

        @Override
        public Path folder() {
            return scratch.folder();
        }
    }
}
