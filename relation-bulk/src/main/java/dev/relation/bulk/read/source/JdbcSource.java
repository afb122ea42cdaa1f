package dev.relation.bulk.read.source;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.table.Table;
import dev.relation.bulk.stage.BulkException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query on MySQL or PostgreSQL, in a read-only transaction, whose rows are streamed. */
public final class JdbcSource implements Source {
    public static final String PASSWORD_VARIABLE = "RELATION_JDBC_PASSWORD";

    private static final Pattern PASSWORD_IN_URL = Pattern.compile("(?i)password\\d?\\s*=|//[^/?]*:[^?]*@");
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(30);

    /** A query that sorts a large table is silent for long before its first row. */
    private static final Duration SILENCE_LIMIT = Duration.ofHours(1);

    private static final int FETCH_ROWS = 10_000;

    private final String url;
    private final String query;
    private final boolean isMysql;
    private final Properties settings = new Properties();

    public JdbcSource(String url, String query, @Nullable String user, @Nullable String password) {
        if (PASSWORD_IN_URL.matcher(url).find()) {
            throw new IllegalArgumentException(
                    "other users can see a command line: put the password in " + PASSWORD_VARIABLE + ", not in --jdbc");
        }
        isMysql = url.startsWith("jdbc:mysql:");
        if (!isMysql && !url.startsWith("jdbc:postgresql:")) {
            throw new IllegalArgumentException(
                    "--jdbc takes jdbc:mysql://HOST/DATABASE or jdbc:postgresql://HOST/DATABASE");
        }
        this.url = url;
        this.query = query;
        if (user != null) {
            settings.setProperty("user", user);
        }
        if (password != null) {
            settings.setProperty("password", password);
        }
        // Until the login is done; one driver counts in milliseconds and the other in seconds.
        String limit = Long.toString(isMysql ? CONNECT_LIMIT.toMillis() : CONNECT_LIMIT.toSeconds());
        settings.setProperty("connectTimeout", limit);
        settings.setProperty("socketTimeout", limit);
    }

    @Override
    public String name() {
        return "the query";
    }

    @Override
    public void read(Context context, Consumer<Table> tables) {
        try (Connection database = DriverManager.getConnection(url, settings);
                var task = context.progress().rows("Reading", Progress.UNKNOWN)) {
            try {
                tables.accept(query(database, task).asTable(isMysql ? "MySQL" : "PostgreSQL"));
            } catch (RuntimeException e) {
                // Closing would first fetch all the rows that are left.
                database.abort(Runnable::run);
                throw e;
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The statement closes with the connection. */
    private ResultRows query(Connection database, Progress.Task task) throws SQLException {
        database.setNetworkTimeout(Runnable::run, (int) SILENCE_LIMIT.toMillis());
        database.setReadOnly(true);
        database.setAutoCommit(false);
        Statement statement = database.createStatement();
        if (isMysql) {
            // A TIMESTAMP is an instant, which MySQL writes in the session's zone without naming it.
            statement.execute("SET time_zone = '+00:00'");
        }
        statement.setFetchSize(isMysql ? Integer.MIN_VALUE : FETCH_ROWS);
        return new ResultRows(
                statement.executeQuery(query), isMysql ? Set.of("TIMESTAMP") : Set.of(), task, JdbcSource::failure);
    }

    private static BulkException failure(SQLException e) {
        return new BulkException(
                String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
    }
}
