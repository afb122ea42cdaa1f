package dev.relation.cli.local;

import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.stack.host.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The benchmark has its own JVM, class path and options, so every argument is passed on unread. */
@Command(
        name = "bench",
        preprocessor = RunBench.Unread.class,
        description = "Measure Relation against a textbook service, on stacks of its own.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec
public final class RunBench implements Callable<Integer> {
    static final class Unread implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec none, Map<String, Object> info) {
            rest.clear();
            return true;
        }
    }

    private final Shell shell;

    @Spec
    CommandSpec spec;

    public RunBench(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path jar = Path.of(System.getProperty("relation.bench.jar", "relation-bench.jar"));
        if (!Files.exists(jar)) {
            throw new Failure(jar + " is missing");
        }
        var arguments =
                new ArrayList<>(spec.root().commandLine().getParseResult().originalArgs());
        arguments.remove(spec.name());
        var command = new ArrayList<>(List.of(
                Tools.java(),
                "-XX:+UseSerialGC",
                "-Xmn256m",
                "-Drelation.server.jar=" + shell.serverJar(),
                "-Drelation.cli.jar=" + System.getProperty("java.class.path"),
                "-jar",
                jar.toString()));
        if (arguments.contains("match")) {
            // Java warns of this module at each start, so only the work that needs it gets it.
            command.add(1, "--add-modules=jdk.incubator.vector");
        }
        command.addAll(arguments);
        Process bench = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            bench.destroy();
            bench.onExit().join();
        }));
        return bench.waitFor();
    }
}
