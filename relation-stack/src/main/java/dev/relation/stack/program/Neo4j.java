package dev.relation.stack.program;

import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.Tools;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.MavenProgram;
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

    /** Where the offline importer works, and what that folder is renamed to once it has finished. */
    private static final String BUILDING = "building";

    private static final String BUILT = "built";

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
        // Otherwise it waits ten seconds for clients that have already gone.
        settings.put("internal.dbms.bolt.netty_server_shutdown_quiet_period_duration", "100ms");
        settings.put("server.bolt.listen_address", endpoint.host() + ":" + endpoint.port());
        Folders.writePrivate(folder.resolve("neo4j.conf"), settings);
        if (!Files.exists(folder.resolve(DATA).resolve("databases"))) {
            setPassword(folder, log);
        }
        install(folder);
        return java(
                "-Xmx1g",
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

    /** Runs the offline importer. Its graph takes the place of the present one at the next start. */
    public void build(Path folder, Path input, List<String> arguments, Path log)
            throws IOException, InterruptedException {
        abandonBuild(folder);
        Path draft = folder.resolve(BUILDING);
        Folders.writePrivate(Folders.createPrivate(draft).resolve("neo4j.conf"), SETTINGS);
        List<String> command = java(
                "-Xmx1g",
                "-Xmn150m",
                "org.neo4j.cli.AdminTool",
                "database",
                "import",
                "full",
                DATABASE,
                "--max-off-heap-memory=500m");
        command.addAll(arguments);
        new Daemon(draft).run(admin(command, draft).directory(input.toFile()), log);
        Folders.delete(folder.resolve(BUILT));
        Files.move(draft, folder.resolve(BUILT));
    }

    /** Ends an importer whose caller was killed, and removes what it wrote. */
    public static void abandonBuild(Path folder) throws IOException, InterruptedException {
        new Daemon(folder.resolve(BUILDING)).kill();
        Folders.delete(folder.resolve(BUILDING));
    }

    public static boolean hasNewGraph(Path folder) {
        return Files.exists(folder.resolve(BUILT));
    }

    /** Goes on from where a kill left it, since half of each graph would not start. The logins stay as they are. */
    private static void install(Path folder) throws IOException {
        Path built = folder.resolve(BUILT);
        for (String part : List.of("transactions", "databases")) {
            Path place = Path.of(DATA, part, DATABASE);
            if (Files.exists(built.resolve(place))) {
                Folders.delete(folder.resolve(place));
                Files.createDirectories(folder.resolve(DATA).resolve(part));
                Files.move(built.resolve(place), folder.resolve(place));
            }
        }
        Folders.delete(built);
    }

    private void setPassword(Path folder, Path log) throws IOException, InterruptedException {
        // An argument file keeps the password off the command line.
        Path arguments = Folders.writePrivate(
                folder.resolve("admin.args"),
                "org.neo4j.cli.AdminTool dbms set-initial-password " + endpoint.password());
        Tools.run(admin(java("-XX:TieredStopAtLevel=1", "@" + arguments), folder), log);
        Files.delete(arguments);
    }

    private static ProcessBuilder admin(List<String> command, Path home) {
        var admin = new ProcessBuilder(command);
        admin.environment().putAll(Map.of("NEO4J_HOME", home.toString(), "NEO4J_CONF", home.toString()));
        return admin;
    }

    private List<String> java(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Tools.java(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                // A JVM does not start with two collectors, and JDK_JAVA_OPTIONS may name this one.
                "-XX:-UseSerialGC",
                "-XX:+UseParallelGC",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-cp",
                MavenProgram.NEO4J.classPath(cache)));
        command.addAll(List.of(arguments));
        return command;
    }
}
