package dev.relation.stack;

import dev.relation.stack.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to ask of a stack. Begin with {@link #defaults()}.
 *
 * @param port the first of its ports; if null, as before, or 8080 for a new stack
 * @param shards how many MySQL servers; if null, as before, or 2 for a new stack
 * @param serverJar the server's jar, with {@code lib} beside it; if null, only the stores are started
 * @param serverSettings Spring settings that add to the stack's own, or replace them
 * @param serverFlags JVM flags for the server, which outrank its usual ones
 * @param neo4j whether it has a Neo4j, which only a server other than Relation's goes without
 * @param progress takes a line for each slow step, from any thread
 */
public record StackOptions(
        @Nullable Integer port,
        @Nullable Integer shards,
        @Nullable Path serverJar,
        Map<String, String> serverSettings,
        List<String> serverFlags,
        boolean neo4j,
        Consumer<String> progress) {
    public static final int DEFAULT_PORT = 8080;
    public static final int DEFAULT_SHARDS = 2;

    public StackOptions {
        serverSettings = Map.copyOf(serverSettings);
        serverFlags = List.copyOf(serverFlags);
    }

    /** The stores alone, with progress on standard error. */
    public static StackOptions defaults() {
        return new StackOptions(null, null, null, Map.of(), List.of(), true, System.err::println);
    }

    public StackOptions withPort(@Nullable Integer port) {
        return new StackOptions(port, shards, serverJar, serverSettings, serverFlags, neo4j, progress);
    }

    /** Any free ports, unless the stack has its ports already. */
    public StackOptions withFreePorts() {
        return withPort(Plan.FREE_PORTS);
    }

    public StackOptions withShards(@Nullable Integer shards) {
        return new StackOptions(port, shards, serverJar, serverSettings, serverFlags, neo4j, progress);
    }

    public StackOptions withServer(Path serverJar) {
        return new StackOptions(port, shards, serverJar, serverSettings, serverFlags, neo4j, progress);
    }

    public StackOptions withServerSettings(Map<String, String> serverSettings) {
        return new StackOptions(port, shards, serverJar, serverSettings, serverFlags, neo4j, progress);
    }

    public StackOptions withServerFlags(List<String> serverFlags) {
        return new StackOptions(port, shards, serverJar, serverSettings, serverFlags, neo4j, progress);
    }

    public StackOptions withoutNeo4j() {
        return new StackOptions(port, shards, serverJar, serverSettings, serverFlags, false, progress);
    }

    public StackOptions withProgress(Consumer<String> progress) {
        return new StackOptions(port, shards, serverJar, serverSettings, serverFlags, neo4j, progress);
    }
}
