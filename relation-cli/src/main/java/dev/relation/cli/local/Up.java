package dev.relation.cli.local;

import com.google.common.base.Joiner;
import dev.relation.cli.admin.AdminClient;
import dev.relation.cli.shell.Shell;
import dev.relation.cli.transfer.Demo;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.Instance;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.RedisShape;
import dev.relation.stack.plan.Shape;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start MySQL, Redis, Neo4j and the server on this machine.")
public final class Up implements Runnable {
    record Ready(URI url, List<URI> urls, String grpc, String console, String home) {}

    private final Shell shell;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The HTTP port; gRPC and the stores take those after it. Default: as before, or "
                    + StackOptions.DEFAULT_PORT + ".")
    @Nullable
    Integer port;

    @Option(
            names = "--shards",
            paramLabel = "N",
            description = "MySQL servers of a new stack, up to " + Shape.MAX_SHARDS + ". Default: "
                    + Shape.DEFAULT_SHARDS + ".")
    @Nullable
    Integer shards;

    @Option(
            names = "--instances",
            paramLabel = "N",
            description = "Servers, up to " + Shape.MAX_INSTANCES + ". Default: as before, or 1.")
    @Nullable
    Integer instances;

    @Option(
            names = "--redis",
            paramLabel = "cluster|sentinel",
            description = "Give a new stack a Redis Cluster of three, or a primary and a replica under Sentinel.")
    @Nullable
    RedisShape redis;

    @Option(names = "--replica", description = "Give mysql-0 of a new stack a semi-synchronous replica.")
    boolean replica;

    @Option(
            names = "--graph",
            negatable = true,
            description = "Run with or without Neo4j. Default: as before, or with.")
    @Nullable
    Boolean graph;

    @Option(
            names = "--with",
            paramLabel = "kafka,search",
            split = ",",
            hideParamSyntax = true,
            description = "Add a Kafka broker or OpenSearch, for later runs too. Running servers are restarted.")
    Extra[] with = {};

    @Option(
            names = "--without",
            paramLabel = "kafka,search",
            split = ",",
            hideParamSyntax = true,
            description = "Remove them again, with their data.")
    Extra[] without = {};

    @Option(names = "--demo", description = "Load a small generated network.")
    boolean demo;

    @Option(names = "--docker", description = "Run the stack with Docker Compose (in a checkout only).")
    boolean docker;

    public Up(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (docker) {
            throw new IllegalArgumentException(
                    "--docker needs the compose file: run ./relation up --docker in a checkout");
        }
        shell.progress("Starting the stack in " + shell.home());
        StackOptions options = shell.stackOptions()
                .withPort(port)
                .withShards(shards)
                .withInstances(instances)
                .withRedis(redis)
                .withGraph(graph)
                .withExtras(with)
                .withoutExtras(without);
        Stack stack = Stack.up(shell.home(), replica ? options.withReplica() : options);
        Plan plan = stack.plan();
        String next = demo
                ? Demo.load(
                        shell,
                        new AdminClient(plan.url(), plan.tokens().admin()),
                        plan.shape().graph())
                : "For its address and a token in your shell: eval \"$(" + shell.launcher() + " env)\"";
        // A browser sends no fragment, so the token reaches no server's log.
        String console = plan.url().resolve("/#token=" + plan.tokens().admin()).toString();
        shell.result(
                new Ready(
                        plan.url(),
                        stack.urls(),
                        plan.grpc(),
                        console,
                        stack.home().toString()),
                "Relation is ready at %s (gRPC at %s).%nThe console, signed in as an admin: %s%n%s"
                        .formatted(
                                Joiner.on(", ").join(stack.urls()),
                                plan.instances().stream().map(Instance::grpc).collect(Collectors.joining(", ")),
                                console,
                                next));
    }
}
