package dev.relation.tests.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.InputReader;
import dev.relation.bulk.read.RejectFile;
import dev.relation.bulk.read.source.JdbcSource;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.stage.BulkException;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Staging;
import dev.relation.stack.plan.Endpoint;
import dev.relation.tests.SharedStack;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Imports from an application's own table, in a database beside the service's and out of its binlog. */
class JdbcSourceTest {
    private static final Endpoint MYSQL = SharedStack.get().plan().mysqlRoot(0);
    private static final long SINCE = Instant.parse("2024-01-31T09:30:00.123Z").toEpochMilli();
    private static final ReadOptions IN_SHANGHAI =
            new ReadOptions(List.of(), null, null, null, ZoneId.of("Asia/Shanghai"), null, false, false);

    private final StringWriter said = new StringWriter();

    @TempDir
    Path folder;

    @BeforeAll
    static void createTable() throws SQLException {
        execute("SET time_zone = '+08:00', sql_mode = ''", "CREATE DATABASE old_app", """
                CREATE TABLE old_app.fans (
                  user_id BIGINT UNSIGNED, follower_id BIGINT, local_time DATETIME(3), instant TIMESTAMP(3) NULL)""", """
                INSERT INTO old_app.fans VALUES
                  (9223372036854775807, 1, '2024-01-31 17:30:00.123', '2024-01-31 17:30:00.123'),
                  (4, 3, NULL, NULL), (6, 5, '0000-00-00', '0000-00-00'),
                  (9223372036854775808, 1, NULL, NULL), (NULL, 1, NULL, NULL)""");
    }

    @AfterAll
    static void dropTable() throws SQLException {
        execute("DROP DATABASE old_app");
    }

    @Test
    void aTableIsReadByItsColumnNamesWithEitherTypeOfTime() {
        for (String time : List.of("local_time", "instant")) {
            try (Staging staging = read("SELECT user_id, follower_id, " + time + " AS created_at FROM old_app.fans")) {
                assertThat(staging.first(Kind.FOLLOW, 9))
                        .containsExactly(
                                new Fact(Kind.FOLLOW, 1, Long.MAX_VALUE, SINCE), Fact.follow(3, 4), Fact.follow(5, 6));
                assertThat(staging.counts().rejected()).isEqualTo(2);
            }
        }
        assertThat(said.toString()).contains("MySQL; column 2 (follower_id) follows column 1 (user_id)");
    }

    /** The query has 5^14 rows, so only a reader that neither buffers nor drains them gets to its verdict. */
    @Test
    @Timeout(15)
    void rowsAreStreamed() {
        var query = new StringBuilder(
                "SELECT /*+ NO_BNL() MAX_EXECUTION_TIME(20000) */ 'ann' AS source, 'bob' AS target FROM old_app.fans");
        for (int copy = 0; copy < 13; copy++) {
            query.append(", old_app.fans AS copy").append(copy);
        }

        assertThatThrownBy(() -> read(query.toString())).hasMessageContaining("ids are names");
    }

    @Test
    void aQueryThatFailsMidwayStagesNothing() {
        String query = """
                WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 900)
                SELECT n AS source, 1 AS target FROM numbers, old_app.fans
                UNION ALL SELECT 1, (SELECT follower_id FROM old_app.fans)""";

        assertThatThrownBy(() -> read(query)).isInstanceOf(BulkException.class).hasMessageContaining("more than 1 row");
        assertThat(said.toString()).contains("follows");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theQueryCannotWrite() {
        assertThatThrownBy(() -> read("WITH unused AS (SELECT 1) DELETE FROM old_app.fans"))
                .isInstanceOf(BulkException.class);

        try (Staging staging = read("SELECT user_id, follower_id FROM old_app.fans")) {
            assertThat(staging.counts().kept()).isEqualTo(3);
        }
    }

    @Test
    void aWrongPasswordIsRefusedAndNotShown() {
        assertThatThrownBy(() -> read("SELECT 1", "hunter2"))
                .hasMessageContaining("Access denied")
                .hasMessageNotContaining("hunter2");
    }

    private Staging read(String query) {
        return read(query, MYSQL.password());
    }

    private Staging read(String query, String password) {
        var reader = new InputReader(IN_SHANGHAI, RejectFile.none(), new Progress(new PrintWriter(said), false));
        var source = new JdbcSource(MYSQL.url(), query, MYSQL.username(), password);
        return Staging.of(folder, intake -> reader.read(List.of(source), intake));
    }

    private static void execute(String... statements) throws SQLException {
        try (var connection = DriverManager.getConnection(MYSQL.url(), MYSQL.username(), MYSQL.password());
                var statement = connection.createStatement()) {
            statement.execute("SET sql_log_bin = 0");
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
