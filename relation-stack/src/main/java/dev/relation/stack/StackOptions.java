package dev.relation.stack;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.RedisShape;
import dev.relation.stack.plan.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to ask of a stack. Begin with {@link #defaults()}; each {@code with} gives a changed copy. A port or a part of
 * the shape that is not asked for, or is null, stays as it was, or for a new stack is as in {@link Shape#DEFAULT}.
 */
public final class StackOptions {
    public static final int DEFAULT_PORT = 8080;

    @Nullable
    Integer port;

    @Nullable
    Path serverJar;

    Map<String, String> serverSettings = Map.of();
    List<String> serverFlags = List.of();
    private @Nullable Integer shards;
    private @Nullable Integer instances;
    private @Nullable RedisShape redis;
    private @Nullable Boolean replica;
    private @Nullable Boolean graph;
    private Set<Extra> added = Set.of();
    private Set<Extra> removed = Set.of();
    private Consumer<String> progress = System.err::println;

    private StackOptions() {}

    /** The stores alone, with progress on standard error. */
    public static StackOptions defaults() {
        return new StackOptions();
    }

    /** The first of its ports. */
    public StackOptions withPort(@Nullable Integer port) {
        return with(copy -> copy.port = port);
    }

    /** Any free ports, unless the stack has its ports already. */
    public StackOptions withFreePorts() {
        return withPort(Plan.FREE_PORTS);
    }

    public StackOptions withShards(@Nullable Integer shards) {
        return with(copy -> copy.shards = shards);
    }

    /** Servers named {@code server}, {@code server-1} and so on. */
    public StackOptions withInstances(@Nullable Integer instances) {
        return with(copy -> copy.instances = instances);
    }

    public StackOptions withRedis(@Nullable RedisShape redis) {
        return with(copy -> copy.redis = redis);
    }

    /** Gives {@code mysql-0} a semi-synchronous replica, {@code mysql-0-replica}. */
    public StackOptions withReplica() {
        return with(copy -> copy.replica = true);
    }

    public StackOptions withGraph(@Nullable Boolean graph) {
        return with(copy -> copy.graph = graph);
    }

    /** No Neo4j, and servers that know so. */
    public StackOptions withoutGraph() {
        return withGraph(false);
    }

    /** Adds the members {@code kafka} or {@code search} to what the stack has. */
    public StackOptions withExtras(Extra... extras) {
        return with(copy -> copy.added = Sets.union(added, ImmutableSet.copyOf(extras)));
    }

    /** Removes them, and their data. */
    public StackOptions withoutExtras(Extra... extras) {
        return with(copy -> copy.removed = Sets.union(removed, ImmutableSet.copyOf(extras)));
    }

    /** The server's jar, with {@code lib} beside it. Without one, only the stores are started. */
    public StackOptions withServer(Path serverJar) {
        return with(copy -> copy.serverJar = serverJar);
    }

    /** Spring settings that add to the stack's own, or replace them. */
    public StackOptions withServerSettings(Map<String, String> serverSettings) {
        return with(copy -> copy.serverSettings = Map.copyOf(serverSettings));
    }

    /** JVM flags for the server, which outrank its usual ones. */
    public StackOptions withServerFlags(List<String> serverFlags) {
        return with(copy -> copy.serverFlags = List.copyOf(serverFlags));
    }

    public StackOptions withProgress(Consumer<String> progress) {
        return with(copy -> copy.progress = progress);
    }

    /** Takes a line for each slow step, from any thread. */
    public Consumer<String> progress() {
        return progress;
    }

    /** The shape that is asked for, and otherwise like the given one. */
    public Shape shapeFrom(Shape present) {
        for (Extra extra : added) {
            if (removed.contains(extra)) {
                throw new IllegalArgumentException("a stack cannot be both with and without " + extra.member());
            }
        }
        return new Shape(
                requireNonNullElse(shards, present.shards()),
                requireNonNullElse(instances, present.instances()),
                requireNonNullElse(redis, present.redis()),
                requireNonNullElse(replica, present.replica()),
                requireNonNullElse(graph, present.graph()),
                Sets.difference(Sets.union(present.extras(), added), removed));
    }

    private StackOptions with(Consumer<StackOptions> change) {
        var copy = new StackOptions();
        copy.port = port;
        copy.serverJar = serverJar;
        copy.serverSettings = serverSettings;
        copy.serverFlags = serverFlags;
        copy.shards = shards;
        copy.instances = instances;
        copy.redis = redis;
        copy.replica = replica;
        copy.graph = graph;
        copy.added = added;
        copy.removed = removed;
        copy.progress = progress;
        change.accept(copy);
        return copy;
    }
}
