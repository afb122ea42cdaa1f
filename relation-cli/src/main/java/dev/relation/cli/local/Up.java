package dev.relation.cli.local;

import dev.relation.cli.admin.AdminClient;
import dev.relation.cli.admin.Demo;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.plan.Plan;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start MySQL, Redis, Neo4j and the server on this machine.")
public final class Up implements Runnable {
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
            description = "MySQL servers of a new stack, up to " + Plan.MAX_SHARDS + ". Default: "
                    + StackOptions.DEFAULT_SHARDS + ".")
    @Nullable
    Integer shards;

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
            throw new Failure("--docker needs the compose file: run ./relation up --docker in a checkout");
        }
        shell.progress("Starting the stack in " + shell.home());
        Stack stack = Stack.up(shell.home(), shell.stackOptions().withPort(port).withShards(shards));
        Plan plan = stack.plan();
        String next = demo
                ? Demo.load(shell, new AdminClient(plan.url(), plan.tokens().admin()))
                : "For its address and a token in your shell: eval \"$(./relation env)\"";
        shell.result(
                Map.of(
                        "url",
                        plan.url(),
                        "grpc",
                        plan.grpc(),
                        "home",
                        stack.home().toString()),
                "Relation is ready at %s (gRPC at %s).%n%s".formatted(plan.url(), plan.grpc(), next));
    }
}
