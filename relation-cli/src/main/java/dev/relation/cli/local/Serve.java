package dev.relation.cli.local;

import dev.relation.cli.shell.Shell;
import dev.relation.stack.host.Tools;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Unmatched;

@Command(
        name = "serve",
        customSynopsis = "relation serve [--SETTING=VALUE...]",
        description = "Run the server in the foreground, with Spring Boot arguments.")
public final class Serve implements Callable<Integer> {
    private final Shell shell;

    @Unmatched
    List<String> arguments = new ArrayList<>();

    public Serve(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        var command =
                new ArrayList<>(List.of(Tools.java(), "-jar", shell.serverJar().toString()));
        command.addAll(arguments);
        Process server = new ProcessBuilder(command).inheritIO().start();
        // A supervisor signals only this process, and takes its end for the server's.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.destroy();
            server.onExit().join();
        }));
        return server.waitFor() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
