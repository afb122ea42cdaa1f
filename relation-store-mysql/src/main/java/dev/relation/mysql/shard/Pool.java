package dev.relation.mysql.shard;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.DriverDataSource;
import dev.relation.core.guard.Guard;
import dev.relation.core.lane.Origin;
import dev.relation.core.shard.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Properties;
import java.util.UUID;
import javax.sql.DataSource;

/** The connections to a shard, divided by purpose so that no kind of work can starve another. */
public enum Pool {
    READS(Mode.STATEMENTS, 12, 500, 1500),
    FILLS(Mode.SNAPSHOT, 4, 500, 1500),
    WRITES(Mode.LOCKING, 4, 1000, 2500),
    /** Positions, leases and the job queue. */
    CONTROL(Mode.STATEMENTS, 4, 1000, 2000),
    /** The mirror, and whatever else takes the lock on the totals. */
    MIRROR(Mode.LOCKING, 4, 10_000, 15_000),
    /** Moving slots, and deleting rows. */
    UPKEEP(Mode.LOCKING, 4, 10_000, 15_000),
    BACKGROUND(Mode.STATEMENTS, 3, 30_000, 120_000),
    STREAMS(Mode.STATEMENTS, 3, 5000, 5000),
    SUGGESTIONS(Mode.STATEMENTS, 4, 500, 1500),
    EXPORT(Mode.SNAPSHOT, 1, 0, 120_000),
    /** Building an index sends nothing for as long as it takes. */
    LOAD(Mode.SNAPSHOT, 4, 0, 86_400_000);

    private enum Mode {
        /** Each statement is its own transaction. */
        STATEMENTS,
        /** A call is one transaction, which reads one snapshot. */
        SNAPSHOT,
        /** A call is one transaction, whose statements each see the latest commits. */
        LOCKING
    }

    /** After this long a silence the server drops a connection that may hold locks, since its client may be frozen. */
    static final Duration SILENCE = Duration.ofSeconds(6);

    private static final Path LOAD_FOLDER =
            Path.of(System.getProperty("java.io.tmpdir"), "relation-load-" + UUID.randomUUID());

    private final Mode mode;
    private final int size;
    private final long patienceMs;
    private final long deadlineMs;

    Pool(Mode mode, int size, long patienceMs, long deadlineMs) {
        this.mode = mode;
        this.size = size;
        this.patienceMs = patienceMs;
        this.deadlineMs = deadlineMs;
    }

    /** The one folder whose files a server may ask for. */
    public static Path loadFolder() throws IOException {
        LOAD_FOLDER.toFile().deleteOnExit();
        return Files.createDirectories(LOAD_FOLDER);
    }

    boolean isTransactional() {
        return mode != Mode.STATEMENTS;
    }

    Guard guard(Guard ofShard) {
        return ofShard.sibling(size, Duration.ofMillis(patienceMs));
    }

    /** Connects on first use. */
    HikariDataSource open(int shard, Origin.Login login) {
        var pool = new HikariDataSource() {
            // The setter refuses anything under 30 seconds, by when the server would have dropped an idle connection.
            @Override
            public long getKeepaliveTime() {
                return mode == Mode.LOCKING ? SILENCE.toMillis() / 3 : super.getKeepaliveTime();
            }
        };
        pool.setPoolName(Layout.nameOf(shard) + "-" + name().toLowerCase(Locale.ROOT));
        pool.setDataSource(onlyReads() ? server(login) : ServerRun.noticedBy(server(login)));
        pool.setMaximumPoolSize(size);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(1500);
        pool.setValidationTimeout(750);
        pool.setAutoCommit(!isTransactional());
        pool.setTransactionIsolation(
                mode == Mode.SNAPSHOT ? "TRANSACTION_REPEATABLE_READ" : "TRANSACTION_READ_COMMITTED");
        if (this == LOAD || this == UPKEEP) {
            pool.setMinimumIdle(0);
        }
        // With a limit on the optimizer's memory, a long list of keys becomes a scan of the table.
        pool.setConnectionInitSql("SET range_optimizer_max_mem_size = 0, session_track_gtids = OWN_GTID"
                + ", innodb_lock_wait_timeout = " + (this == MIRROR ? 10 : 1)
                + (this == LOAD ? ", innodb_ddl_buffer_size = 64 << 20" : "")
                + (mode == Mode.LOCKING ? ", wait_timeout = " + SILENCE.toSeconds() : ""));
        return pool;
    }

    private boolean onlyReads() {
        return this == READS || this == FILLS || this == STREAMS || this == SUGGESTIONS || this == EXPORT;
    }

    private DataSource server(Origin.Login login) {
        var options = new Properties();
        // A query timeout needs the server's help, so only the socket's own timeout ends a call to a frozen one.
        options.setProperty("socketTimeout", Long.toString(deadlineMs));
        options.setProperty("connectTimeout", "1500");
        options.setProperty("useLocalSessionState", "true");
        options.setProperty("enableEscapeProcessing", "false");
        options.setProperty("cachePrepStmts", "true");
        options.setProperty("trackSessionState", "true");
        // The driver would otherwise describe every statement to OpenTelemetry, whether or not it is traced.
        options.setProperty("openTelemetry", "DISABLED");
        if (this == LOAD) {
            options.setProperty("allowLoadLocalInfileInPath", LOAD_FOLDER.toString());
        }
        return new DriverDataSource(login.url(), null, options, login.username(), login.password());
    }
}
