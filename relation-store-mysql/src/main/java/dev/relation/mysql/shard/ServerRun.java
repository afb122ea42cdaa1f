package dev.relation.mysql.shard;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Notes where each run of a server begins. A server that was restored looks like one that was restarted, and gives out
 * the GTIDs of its lost writes again. So a position's GTIDs prove nothing, unless they are among those that the run
 * inherited, or the position has a heartbeat of this run.
 */
final class ServerRun {
    /** Start-up reports these itself, and a server that takes no writes gives out no GTIDs. */
    private static final Set<Integer> NOT_YET = Set.of(
            MysqlErrorNumbers.ER_NO_SUCH_TABLE,
            MysqlErrorNumbers.ER_TABLEACCESS_DENIED_ERROR,
            MysqlErrorNumbers.ER_OPTION_PREVENTS_STATEMENT);

    /** UUID_SHORT holds the second at which the server started. Loading a dump creates the table anew. */
    private static final String NAMES = """
            SELECT CONCAT_WS('/', @@server_uuid, UUID_SHORT() >> 24, (
                SELECT UNIX_TIMESTAMP(create_time) FROM information_schema.tables
                WHERE table_schema = DATABASE() AND table_name = 'server_run')),
              COALESCE((SELECT name FROM server_run ORDER BY noticed_at DESC LIMIT 1), '')
            """;

    private ServerRun() {}

    /** A restart ends every connection, so the note comes before any write of the new run. */
    static DataSource noticedBy(DataSource server) {
        return new DelegatingDataSource(server) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                try {
                    notice(connection);
                    return connection;
                } catch (SQLException e) {
                    connection.close();
                    throw e;
                }
            }
        };
    }

    /** Notes the present run, unless that has been done. */
    static void notice(Connection connection) throws SQLException {
        try (var statement = connection.createStatement();
                var names = statement.executeQuery(NAMES)) {
            names.next();
            if (!names.getString(1).equals(names.getString(2))) {
                begin(connection, names.getString(1), names.getString(2));
            }
        } catch (SQLException e) {
            if (!NOT_YET.contains(e.getErrorCode())) {
                throw e;
            }
        }
    }

    private static void begin(Connection connection, String name, String previous) throws SQLException {
        long now = System.currentTimeMillis();
        try (var statement = connection.createStatement();
                var note = connection.prepareStatement(
                        "INSERT IGNORE INTO server_run VALUES (?, ?, IF(?, '', @@GLOBAL.gtid_executed), ?)")) {
            note.setString(1, name);
            note.setLong(2, now);
            note.setBoolean(3, isReloaded(name, previous));
            note.setBoolean(4, previous.isEmpty());
            // Every new connection waits for this row, so a client that freezes must not keep it.
            statement.execute("SET wait_timeout = " + Pool.SILENCE.toSeconds());
            statement.execute("START TRANSACTION");
            String end = "ROLLBACK";
            try {
                if (note.executeUpdate() > 0) {
                    // Whichever lane reads anything of this run has thereby read a heartbeat of it.
                    statement.execute("INSERT INTO heartbeat VALUES ('run', 1, " + now + ")");
                    statement.execute("DELETE FROM heartbeat WHERE instance = 'run'");
                }
                end = "COMMIT";
            } finally {
                statement.execute(end);
                statement.execute("SET wait_timeout = DEFAULT");
            }
        }
    }

    /** A dump that is loaded where it was taken may set the data back and leave the GTIDs as they were. */
    private static boolean isReloaded(String name, String previous) {
        return previous.startsWith(name.substring(0, name.indexOf('/')))
                && !previous.endsWith(name.substring(name.lastIndexOf('/')));
    }
}
