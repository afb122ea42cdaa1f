package dev.relation.tests.cdc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Endpoint;
import dev.relation.tests.SharedStack;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** A database of one test's own, with the real schema, on a shared server. */
final class ScratchShard implements AutoCloseable {
    private final Endpoint root = SharedStack.get().plan().mysqlRoot(1);
    private final String database = "lanes_" + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    private final String url = root.url().replace("/relation?", "/" + database + "?")
            + "&allowMultiQueries=true&createDatabaseIfNotExist=true&connectTimeout=2000&socketTimeout=";
    private final Map<String, List<String>> schemas = new ConcurrentHashMap<>();

    ScratchShard() throws IOException {
        run(Resources.toString(Resources.getResource("db/migration/V1__schema.sql"), UTF_8));
    }

    Member server() {
        return SharedStack.get().member("mysql-1");
    }

    Instance newInstance() {
        return new Instance();
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url + 30_000, root.username(), root.password());
    }

    void run(String statements) {
        try (var connection = connect();
                var statement = connection.createStatement()) {
            statement.execute(statements);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One transaction in which {@code from} follows each of a run of users, whose ids are the versions too. */
    void follow(long from, long firstTo, int count) {
        run(following(from, firstTo, count));
    }

    static String following(long from, long firstTo, int count) {
        return """
                SET cte_max_recursion_depth = 100000;
                INSERT INTO following (from_id, to_id, version, state, since, blocking, blocking_since, muting,
                    muting_since, block_version, blocked_by, blocked_by_version, changed_at)
                WITH RECURSIVE run (n) AS (SELECT %2$d UNION ALL SELECT n + 1 FROM run WHERE n < %3$d)
                SELECT %1$d, n, n, 2, 1000 + n, 0, 0, 0, 0, 0, 0, 0, 0 FROM run;
                """.formatted(from, firstTo, firstTo + count - 1);
    }

    GtidSet executed() {
        return GtidSet.parse(ask("SELECT @@gtid_executed").getFirst());
    }

    /** The first row, if the statement gives one. It gives up on a silent server. */
    List<String> ask(String sql) {
        try (var connection = DriverManager.getConnection(url + 2000, root.username(), root.password());
                var statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                var rows = statement.getResultSet();
                int columns = rows.next() ? rows.getMetaData().getColumnCount() : 0;
                for (int column = 1; column <= columns; column++) {
                    values.add(rows.getString(column));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        run("DROP DATABASE " + database);
    }

    /** The shard as one instance of the service sees it. */
    final class Instance implements Origin {
        private final UUID id = UUID.randomUUID();
        private volatile long leaseEnds;

        /** Whether the instance is cut off from the lease, as one that has frozen or died is. */
        volatile boolean cutOff;

        volatile boolean beating = true;

        @Override
        public int shard() {
            return 0;
        }

        @Override
        public Login login() {
            return new Login(url + 2000, root.host(), root.port(), database, root.username(), root.password());
        }

        @Override
        public Token beat() {
            if (beating) {
                ask("REPLACE INTO heartbeat VALUES ('%s', 0, %d)".formatted(id, System.currentTimeMillis()));
            }
            return Token.NONE;
        }

        @Override
        public Position.Streaming checkpoint() {
            var mark = new Mark(0, executed(), 0);
            List<String> schema = CAPTURED_TABLES.stream()
                    .map(table -> ask("SHOW CREATE TABLE " + table).getLast())
                    .toList();
            var relayed = new Mark(7, GtidSet.EMPTY, 1);
            return new Position.Streaming(
                    ThreadLocalRandom.current().nextLong(), saveSchema(schema), mark, List.of(relayed));
        }

        @Override
        public boolean canResume(GtidSet applied) {
            List<String> sets = ask("SELECT @@gtid_executed, @@gtid_purged");
            return GtidSet.parse(sets.getFirst()).containsAll(applied)
                    && applied.containsAll(GtidSet.parse(sets.getLast()));
        }

        @Override
        public void awaitVisible(GtidSet transactions) {
            ask("SELECT WAIT_FOR_EXECUTED_GTID_SET('" + transactions + "')");
        }

        @Override
        public Optional<List<String>> schema(String name) {
            return Optional.ofNullable(schemas.get(name));
        }

        @Override
        public String saveSchema(List<String> statements) {
            String name = Hashing.farmHashFingerprint64()
                    .hashString(statements.toString(), UTF_8)
                    .toString();
            schemas.put(name, statements);
            return name;
        }

        @Override
        public boolean renewLease() {
            if (!cutOff) {
                long ends = System.currentTimeMillis() + LEASE.toMillis();
                ask("""
                        UPDATE lease SET holder = '%1$s', expires_at = NOW(3) + INTERVAL %2$d SECOND
                        WHERE holder = '%1$s' OR expires_at < NOW(3)
                        """.formatted(id, LEASE.toSeconds()));
                leaseEnds = ask("SELECT holder FROM lease").contains(id.toString()) ? ends : 0;
            }
            return holdsLease();
        }

        @Override
        public boolean holdsLease() {
            return System.currentTimeMillis() < leaseEnds;
        }

        @Override
        public void releaseLease() {
            leaseEnds = 0;
            ask("UPDATE lease SET expires_at = '2000-01-01' WHERE holder = '" + id + "'");
        }

        @Override
        public boolean hasOtherInstances() {
            return false;
        }
    }
}
