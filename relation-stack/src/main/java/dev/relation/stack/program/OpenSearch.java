package dev.relation.stack.program;

import com.google.common.base.Joiner;
import com.sun.security.auth.module.UnixSystem;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.plan.Endpoint;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One OpenSearch node, whose home is the member's folder, so that it writes nothing into the cache. */
public record OpenSearch(Cache cache, Endpoint endpoint) implements CopyProgram {
    /** The settings that do not depend on where the node runs. By default it would want a tenth of the disk free. */
    public static final Map<String, String> SETTINGS = Map.of(
            "discovery.type", "single-node",
            "cluster.routing.allocation.disk.watermark.low", "400mb",
            "cluster.routing.allocation.disk.watermark.high", "300mb",
            "cluster.routing.allocation.disk.watermark.flood_stage", "200mb");

    /** The first needs the second. The rest would slow the start, and one of them can call out for GeoIP data. */
    private static final List<String> MODULES = List.of("analysis-common", "lang-painless", "transport-netty4");

    private static final String LOGGING = """
            appender.out.type = Console
            appender.out.name = out
            appender.out.layout.type = PatternLayout
            appender.out.layout.pattern = %d{ISO8601} %p %c{1} [%node_name] %m%n
            rootLogger.level = warn
            rootLogger.appenderRef.out.ref = out
            """;

    @Override
    public List<Integer> ports() {
        return List.of(endpoint.port(), endpoint.port() + 1);
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        var command = new ArrayList<>(notAsRoot(log));
        Path installed = CondaPrograms.openSearch(cache);
        Path modules = Files.createDirectories(folder.resolve("modules"));
        for (String module : MODULES) {
            Folders.copy(installed.resolve("modules").resolve(module), modules.resolve(module));
        }
        Files.createDirectories(folder.resolve("plugins"));
        command.addAll(List.of(
                Tools.java(),
                "-Xms1g",
                "-Xmx1g",
                "-XX:+UseCompactObjectHeaders",
                "-XX:+ExitOnOutOfMemoryError",
                "--enable-native-access=ALL-UNNAMED",
                "--add-modules=jdk.incubator.vector",
                "-javaagent:" + installed.resolve("agent/opensearch-agent.jar"),
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-Djava.locale.providers=SPI,CLDR",
                "-Dio.netty.noUnsafe=true",
                "-Dio.netty.noKeySetOptimization=true",
                "-Dlog4j.shutdownHookEnabled=false",
                "-Dlog4j2.disable.jmx=true",
                "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
                "-Dopensearch.path.home=" + folder,
                "-Dopensearch.path.conf=" + configure(folder),
                "-Dopensearch.distribution.type=tar",
                "-cp",
                installed.resolve("lib") + "/*",
                "org.opensearch.bootstrap.OpenSearch"));
        return command;
    }

    /** Yellow means that every index has been recovered. */
    @Override
    public boolean probe() throws IOException {
        return Loopback.answersOk(URI.create(endpoint.url() + "/_cluster/health?wait_for_status=yellow&timeout=1s"));
    }

    private Path configure(Path folder) throws IOException {
        var settings = new TreeMap<>(SETTINGS);
        settings.put("node.name", "search");
        settings.put("network.host", endpoint.host());
        settings.put("http.port", ports().getFirst().toString());
        settings.put("transport.port", ports().getLast().toString());
        Path config = Files.createDirectories(folder.resolve("config"));
        Folders.writePrivate(
                config.resolve("opensearch.yml"),
                Joiner.on('\n').withKeyValueSeparator(": ").join(settings));
        Folders.writePrivate(config.resolve("log4j2.properties"), LOGGING);
        return config;
    }

    /** What to put before the command. In a user namespace it has none of root's capabilities, but keeps its files. */
    private static List<String> notAsRoot(Path log) throws InterruptedException {
        if (new UnixSystem().getUid() != 0) {
            return List.of();
        }
        List<String> unshare = List.of("unshare", "--user", "--map-user=65534", "--map-group=65534");
        var trial = new ArrayList<>(unshare);
        trial.add("true");
        try {
            Tools.run(new ProcessBuilder(trial), log);
        } catch (IOException | StackException e) {
            throw new StackException(
                    "OpenSearch does not run as root, and 'unshare --user' does not work here: "
                            + "run the stack as another user, or go on with 'up --without search'",
                    e);
        }
        return unshare;
    }
}
