package dev.relation.stack.program;

import static java.util.Objects.requireNonNullElse;

import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Wait;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.Plan;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The link from {@code mysql-0} to its replica. */
public record Replication(Plan plan) {
    private static final Duration LIMIT = Duration.ofMinutes(2);

    /** Has each commit wait until the replica holds it. */
    void requireReplica() {
        onPrimary("SET GLOBAL rpl_semi_sync_source_enabled = ON");
    }

    /** Has the replica follow the primary. */
    void attach() {
        Endpoint source = plan.mysql(0);
        // Naming a source discards the relay log, which may be all that is left of acknowledged writes.
        if (!status("Source_Port").equals(Integer.toString(source.port()))) {
            onReplica("STOP REPLICA");
            onReplica("""
                    CHANGE REPLICATION SOURCE TO SOURCE_HOST = '%s', SOURCE_PORT = %d,
                        SOURCE_USER = '%s', SOURCE_PASSWORD = '%s', SOURCE_SSL = 0, GET_SOURCE_PUBLIC_KEY = 1,
                        SOURCE_AUTO_POSITION = 1, SOURCE_CONNECT_RETRY = 1, SOURCE_RETRY_COUNT = 1000000000
                    """.formatted(source.host(), source.port(), source.username(), source.password()));
        }
        onReplica("START REPLICA");
    }

    public void awaitAttached() throws InterruptedException {
        String clients = "SHOW GLOBAL STATUS LIKE 'Rpl_semi_sync_source_clients'";
        if (!Wait.until(LIMIT, () -> "1".equals(onPrimary(clients).get("Value")))) {
            throw new StackException("the replica did not reach its primary: " + status("Last_IO_Error"));
        }
    }

    /** Lets the primary commit what the replica never gets. */
    public void detach() {
        onPrimary("SET GLOBAL rpl_semi_sync_source_enabled = OFF");
        onReplica("STOP REPLICA IO_THREAD");
    }

    /** Has the replica apply all that it has received, and then forget its source. */
    public void drain() throws InterruptedException {
        onReplica("STOP REPLICA IO_THREAD");
        String applied = "SELECT GTID_SUBSET('%s', @@gtid_executed) AS applied".formatted(status("Retrieved_Gtid_Set"));
        if (!Wait.until(LIMIT, () -> "1".equals(onReplica(applied).get("applied")))) {
            throw new StackException("the replica has not applied all that it received. " + status("Last_SQL_Error"));
        }
        onReplica("STOP REPLICA");
        onReplica("RESET REPLICA ALL");
    }

    private String status(String column) {
        return onReplica("SHOW REPLICA STATUS").getOrDefault(column, "");
    }

    private Map<String, String> onPrimary(String sql) {
        return firstRow(plan.mysqlRoot(0), sql);
    }

    private Map<String, String> onReplica(String sql) {
        return firstRow(plan.replicaRoot(), sql);
    }

    private static Map<String, String> firstRow(Endpoint root, String sql) {
        String url = root.url() + "&connectTimeout=5000&socketTimeout=" + LIMIT.toMillis();
        try (var connection = DriverManager.getConnection(url, root.username(), root.password());
                var statement = connection.createStatement()) {
            var row = new HashMap<String, String>();
            if (statement.execute(sql) && statement.getResultSet().next()) {
                ResultSet found = statement.getResultSet();
                for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
                    row.put(
                            found.getMetaData().getColumnLabel(column),
                            requireNonNullElse(found.getString(column), ""));
                }
            }
            return row;
        } catch (SQLException e) {
            throw new StackException("MySQL at " + root.address() + " failed: " + e.getMessage(), e);
        }
    }
}
