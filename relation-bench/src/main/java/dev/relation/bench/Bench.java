package dev.relation.bench;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.GraphFile;
import dev.relation.stack.host.Io;
import dev.relation.stack.host.StackException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point, which {@code relation bench} runs in a JVM of its own. */
@Command(name = "relation bench", description = "Measure Relation against a textbook service.")
public final class Bench {
    @Option(
            names = "--follows",
            paramLabel = "N",
            scope = ScopeType.INHERIT,
            description = "The size of the graph. Default: 5000000.")
    int follows = 5_000_000;

    @Option(names = "--seed", paramLabel = "S", scope = ScopeType.INHERIT, description = "Fixes the graph. Default: 1.")
    long seed = 1;

    @Option(
            names = {"-h", "--help"},
            scope = ScopeType.INHERIT,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Bench::failed)
                .execute(arguments));
    }

    @Command(name = "graph", description = "Write the generated graph as CSV.")
    void graph(@Parameters(paramLabel = "FILE") Path file) {
        Graph graph = Graph.generate(follows, seed);
        Io.attempt("write " + file, () -> GraphFile.write(graph, file));
        System.out.printf(
                "Wrote %,d follows of %,d users. User %d has a fifth of them.%n",
                graph.follows(), graph.users(), graph.id(Graph.CELEBRITY));
    }

    private static int failed(Exception failure, CommandLine line, ParseResult parsed) throws Exception {
        int status = switch (failure) {
            case StackException _ -> ExitCode.SOFTWARE;
            case IllegalArgumentException _ -> ExitCode.USAGE;
            default -> throw failure;
        };
        line.getErr().println("relation: " + failure.getMessage());
        return status;
    }
}
