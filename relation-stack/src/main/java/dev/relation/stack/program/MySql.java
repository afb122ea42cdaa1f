package dev.relation.stack.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.plan.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One shard: a MySQL server whose binlog Debezium can follow. */
public record MySql(Cache cache, Plan plan, int shard) implements Program {
    /** A folder that takes the place of the data at the next start. */
    public static final String PROMOTED = "promoted";

    private static final int PROTOCOL_VERSION = 10;

    /** The longest wait that MySQL allows, 49 days: after it, commits would go on without the replica. */
    private static final long ACKNOWLEDGEMENT_WAIT_MS = 0xffffffffL;

    /** The options that do not depend on where the server runs. */
    public List<String> options() {
        return List.of(
                "--server-id=" + (shard + 1),
                "--gtid-mode=ON",
                "--enforce-gtid-consistency=ON",
                "--log-bin=binlog",
                "--binlog-row-image=FULL",
                "--binlog-expire-logs-seconds=" + Duration.ofDays(3).toSeconds(),
                "--sync-binlog=1",
                "--innodb-flush-log-at-trx-commit=1",
                "--innodb-buffer-pool-size=2G",
                // Follows land on random pages. With the defaults, almost every row costs the write of a whole page.
                "--innodb-redo-log-capacity=512M",
                "--innodb-max-dirty-pages-pct-lwm=0",
                "--max-connections=500",
                "--local-infile=ON",
                "--innodb-adaptive-hash-index=ON",
                "--default-time-zone=+00:00",
                "--skip-name-resolve",
                "--mysqlx=OFF",
                "--performance-schema=OFF");
    }

    /** The statements, one to a line, that give a new server the service's database and login. */
    public String serviceAccount() {
        return account("relation", plan.mysql(shard).password());
    }

    /** The same for a database and a login of another name, with the grants of {@code deploy/mysql/grants.sql}. */
    public static String account(String name, String password) {
        try {
            return Resources.readLines(Resources.getResource(MySql.class, "grants.sql"), UTF_8).stream()
                    .filter(line -> line.startsWith("GRANT"))
                    .map(grant -> grant.replace("relation", name))
                    .collect(joining(
                            "\n",
                            "CREATE DATABASE %1$s;\nCREATE USER %1$s IDENTIFIED BY '%2$s';\n".formatted(name, password),
                            "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<Integer> ports() {
        return List.of(plan.mysql(shard).port());
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        if (Files.exists(folder.resolve(PROMOTED))) {
            Folders.delete(folder.resolve(DATA));
            Files.move(folder.resolve(PROMOTED), folder.resolve(DATA));
        }
        List<String> command = command(folder, log, ports().getFirst());
        if (hasReplica()) {
            command.addAll(List.of(
                    "--plugin-load-add=semisync_source.so",
                    "--rpl-semi-sync-source-enabled=ON",
                    "--rpl-semi-sync-source-timeout=" + ACKNOWLEDGEMENT_WAIT_MS));
        }
        return command;
    }

    @Override
    public boolean probe() throws IOException {
        return greets(ports().getFirst());
    }

    /** Mends a detached replica's primary, which was running all along. */
    @Override
    public void started(Path folder) {
        if (hasReplica()) {
            new Replication(plan).requireReplica();
        }
    }

    /** Runs this shard or its replica from the folder, which is set up first if it is new. */
    List<String> command(Path folder, Path log, int port) throws IOException, InterruptedException {
        Path data = folder.resolve(DATA);
        if (!Files.exists(data)) {
            initialize(data, log);
        }
        List<String> command = mysqld(data);
        command.addAll(options());
        // No Unix socket: its path may not exceed about 100 bytes, and the home may be anywhere.
        command.addAll(List.of("--bind-address=" + Loopback.HOST, "--port=" + port, "--socket="));
        return command;
    }

    static boolean greets(int port) throws IOException {
        try (var socket = Loopback.connect(port)) {
            byte[] greeting = socket.getInputStream().readNBytes(5);
            return greeting.length == 5 && greeting[4] == PROTOCOL_VERSION;
        }
    }

    private boolean hasReplica() {
        return shard == 0 && plan.shape().replica();
    }

    /** Works in a draft folder, so that an interrupted run leaves nothing that passes for data. */
    private void initialize(Path data, Path log) throws IOException, InterruptedException {
        String rootAccount = """
                ALTER USER root@localhost IDENTIFIED BY '%1$s';
                CREATE USER root IDENTIFIED BY '%1$s';
                GRANT ALL ON *.* TO root WITH GRANT OPTION;
                """.formatted(plan.mysqlRoot(shard).password());
        Path draft = data.resolveSibling("draft");
        // A run whose caller was killed may still be writing there.
        var setUp = new Daemon(draft);
        setUp.kill();
        Folders.delete(draft);
        Path accounts = Folders.writePrivate(
                Folders.createPrivate(draft).resolve("accounts.sql"), rootAccount + serviceAccount());
        List<String> command = mysqld(draft.resolve(DATA));
        command.addAll(List.of("--initialize-insecure", "--init-file=" + accounts));
        setUp.run(new ProcessBuilder(command), log);
        Files.move(draft.resolve(DATA), data);
        Folders.delete(draft);
    }

    private List<String> mysqld(Path data) throws IOException, InterruptedException {
        var command =
                new ArrayList<>(List.of(CondaPrograms.path(cache, "mysqld"), "--no-defaults", "--datadir=" + data));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--user=root");
        }
        return command;
    }
}
