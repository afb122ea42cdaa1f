package dev.relation.stack.program;

import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.Tools;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.Neo4jJars;
import dev.relation.stack.plan.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The graph: a Neo4j Community server that speaks Bolt only and reports to no one. */
public record Neo4j(Cache cache, Endpoint endpoint) implements CopyProgram {
    /** The settings that do not depend on where the server runs. */
    public static final Map<String, String> SETTINGS = Map.of(
            "server.http.enabled", "false",
            "server.memory.pagecache.size", "1g",
            "db.tx_log.preallocate", "false",
            "db.tx_log.rotation.retention_policy", "keep_none",
            "dbms.usage_report.enabled", "false",
            "dbms.fleet_manager.enabled", "false",
            "server.fleet_discovery.enabled", "false");

    private static final String DATABASE = "neo4j";

    /** Bolt's opening bytes, then an offer of versions 5.0 to 5.8. */
    private static final String HANDSHAKE = "6060b017" + "00080805" + "00000000".repeat(3);

    @Override
    public List<Integer> ports() {
        return List.of(endpoint.port());
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        var settings = new HashMap<>(SETTINGS);
        settings.put("server.bolt.enabled", "true");
        settings.put("server.bolt.listen_address", endpoint.host() + ":" + endpoint.port());
        Folders.writePrivate(folder.resolve("neo4j.conf"), settings);
        if (!Files.exists(folder.resolve(DATA).resolve("databases"))) {
            setPassword(folder, log);
        }
        return java(
                "-Xmx1g",
                "-XX:+UseParallelGC",
                "-XX:+ExitOnOutOfMemoryError",
                "org.neo4j.server.Neo4jCommunity",
                "--home-dir=" + folder,
                "--config-dir=" + folder,
                "--console-mode");
    }

    @Override
    public boolean probe() throws IOException {
        try (var socket = Loopback.connect(endpoint.port())) {
            socket.getOutputStream().write(HexFormat.of().parseHex(HANDSHAKE));
            return socket.getInputStream().readNBytes(4).length == 4;
        }
    }

    /** The Community edition has no online backup. Its files while frozen are what a crash would leave. */
    @Override
    public void backUp(Daemon server, Path data, Path target) throws IOException, InterruptedException {
        server.freeze();
        try {
            Folders.copy(data, target);
        } finally {
            server.thaw();
        }
    }

    /** Runs the offline importer in a draft folder, which it returns. */
    public Path build(Path folder, Path input, List<String> arguments, Path log)
            throws IOException, InterruptedException {
        Path draft = folder.resolve("draft");
        Folders.delete(draft);
        Folders.writePrivate(Folders.createPrivate(draft).resolve("neo4j.conf"), SETTINGS);
        List<String> command = java(
                "-Xmx400m",
                "-XX:+UseParallelGC",
                "org.neo4j.cli.AdminTool",
                "database",
                "import",
                "full",
                DATABASE,
                "--max-off-heap-memory=1g");
        command.addAll(arguments);
        runAdmin(new ProcessBuilder(command).directory(input.toFile()), draft, log);
        return draft;
    }

    /** The server must be stopped. Its logins stay as they are. */
    public static void install(Path draft, Path folder) throws IOException {
        for (String part : List.of("transactions", "databases")) {
            Path place = Path.of(DATA, part, DATABASE);
            Folders.delete(folder.resolve(place));
            Files.move(draft.resolve(place), folder.resolve(place));
        }
        Folders.delete(draft);
    }

    private void setPassword(Path folder, Path log) throws IOException, InterruptedException {
        // An argument file keeps the password off the command line.
        Path arguments = Folders.writePrivate(
                folder.resolve("admin.args"),
                "org.neo4j.cli.AdminTool dbms set-initial-password " + endpoint.password());
        runAdmin(new ProcessBuilder(java("-XX:TieredStopAtLevel=1", "@" + arguments)), folder, log);
        Files.delete(arguments);
    }

    private static void runAdmin(ProcessBuilder admin, Path home, Path log) throws IOException, InterruptedException {
        admin.environment().putAll(Map.of("NEO4J_HOME", home.toString(), "NEO4J_CONF", home.toString()));
        Tools.run(admin, log);
    }

    private List<String> java(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Tools.java(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-cp",
                Neo4jJars.classPath(cache)));
        command.addAll(List.of(arguments));
        return command;
    }
}
