package dev.relation.cli.shell;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** A command that the launcher runs by itself. It is here for its help, and to say why where the launcher cannot. */
public abstract sealed class LauncherCommand implements Runnable {
    @Command(
            name = "serve",
            customSynopsis = "relation serve [--SETTING=VALUE...]",
            description = "Run the server in the foreground, on stores of your own.")
    public static final class Serve extends LauncherCommand {
        public Serve() {
            super("serve must be the first argument of the launcher");
        }
    }

    @Command(
            name = "test",
            customSynopsis = "relation test [MAVEN-ARGUMENT...]",
            description = "Run the format check, lint and every test (in a checkout only).")
    public static final class Test extends LauncherCommand {
        public Test() {
            super("test needs the sources: run ./relation test in a checkout");
        }
    }

    @Command(
            name = "package",
            customSynopsis = "relation package",
            description = "Build the archive, and print its path (in a checkout only).")
    public static final class Pack extends LauncherCommand {
        public Pack() {
            super("package needs the sources: run ./relation package in a checkout");
        }
    }

    private final String refusal;

    @Unmatched
    List<String> arguments = new ArrayList<>();

    private LauncherCommand(String refusal) {
        this.refusal = refusal;
    }

    @Override
    public void run() {
        throw new IllegalArgumentException(refusal);
    }
}
