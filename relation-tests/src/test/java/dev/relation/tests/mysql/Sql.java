package dev.relation.tests.mysql;

import dev.relation.stack.plan.Endpoint;
import dev.relation.tests.SharedStack;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The root login to one database on a shared server. */
public record Sql(int shard, String database) {
    public static Sql ofService(int shard) {
        return new Sql(shard, "relation");
    }

    public String url() {
        return SharedStack.get().plan().mysqlRoot(shard).url().replace("/relation?", "/" + database + "?");
    }

    public Connection connect() throws SQLException {
        Endpoint root = SharedStack.get().plan().mysqlRoot(shard);
        return DriverManager.getConnection(
                url() + "&allowMultiQueries=true&socketTimeout=30000", root.username(), root.password());
    }

    /** Runs the statements, and gives the first column of what the first of them selects. */
    public List<String> run(String statements) {
        try (var connection = connect();
                var statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(statements)) {
                for (var rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Holds the lock on these rows until the connection is closed. */
    public Connection lock(String rows) throws SQLException {
        Connection connection = connect();
        connection.setAutoCommit(false);
        try (var statement = connection.createStatement()) {
            statement.execute("SELECT * FROM " + rows + " FOR UPDATE");
        }
        return connection;
    }
}
