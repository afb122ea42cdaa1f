package dev.relation.stack.program;

import static java.util.Map.entry;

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

/** One Kafka broker that is its own controller. */
public record Kafka(Cache cache, Endpoint endpoint) implements CopyProgram {
    /** The settings that do not depend on where the broker runs. */
    public static final Map<String, String> SETTINGS = Map.ofEntries(
            entry("process.roles", "broker,controller"),
            entry("node.id", "1"),
            entry("controller.listener.names", "CONTROLLER"),
            entry("auto.create.topics.enable", "false"),
            entry("group.initial.rebalance.delay.ms", "0"),
            entry("offsets.topic.num.partitions", "1"),
            entry("offsets.topic.replication.factor", "1"),
            entry("transaction.state.log.num.partitions", "1"),
            entry("transaction.state.log.replication.factor", "1"),
            entry("transaction.state.log.min.isr", "1"),
            // A killed broker cannot register again until its old session has run out.
            entry("broker.session.timeout.ms", "3000"),
            entry("broker.heartbeat.interval.ms", "250"),
            // Each partition has two sparse files of this size, which a backup writes out in full.
            entry("log.index.size.max.bytes", "262144"));

    /** A length, and then an ApiVersions request. The broker reads none until it has recovered its logs. */
    private static final String GREETING = "0000000a" + "0012" + "0000" + "00000001" + "ffff";

    @Override
    public List<Integer> ports() {
        return List.of(endpoint.port(), endpoint.port() + 1);
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        String controller = endpoint.host() + ":" + ports().getLast();
        var settings = new HashMap<>(SETTINGS);
        settings.put("listeners", endpoint.url() + ",CONTROLLER://" + controller);
        // Named here and not in the data, so that the stack can move to other ports.
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("log.dirs", DATA);
        Path file = Folders.writePrivate(folder.resolve("server.properties"), settings);
        if (!Files.exists(folder.resolve(DATA).resolve("meta.properties"))) {
            List<String> format = java(
                    "-XX:TieredStopAtLevel=1",
                    "kafka.tools.StorageTool",
                    "format",
                    "--cluster-id=relation-local-stack-A",
                    "--config=" + file);
            Tools.run(new ProcessBuilder(format).directory(folder.toFile()), log);
        }
        return java("-Xmx512m", "-XX:+ExitOnOutOfMemoryError", "kafka.Kafka", file.toString());
    }

    @Override
    public boolean probe() throws IOException {
        try (var socket = Loopback.connect(endpoint.port())) {
            socket.getOutputStream().write(HexFormat.of().parseHex(GREETING));
            return socket.getInputStream().readNBytes(4).length == 4;
        }
    }

    private List<String> java(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Tools.java(),
                "--enable-native-access=ALL-UNNAMED",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "-cp",
                MavenProgram.KAFKA.classPath(cache)));
        command.addAll(List.of(arguments));
        return command;
    }
}
