package dev.relation.cli.shell;

import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.plan.Tokens;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import tools.jackson.databind.json.JsonMapper;

/** Where a command runs: its environment, its output, and the options that every command takes. */
public final class Shell {
    private final Map<String, String> environment;
    private final PrintWriter out;
    private final PrintWriter err;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print the result as one JSON object.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            scope = ScopeType.INHERIT,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public Shell(Map<String, String> environment, PrintWriter out, PrintWriter err) {
        this.environment = environment;
        this.out = out;
        this.err = err;
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    /** An empty variable counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public void progress(String line) {
        err.println(line);
    }

    public boolean wantsJson() {
        return json;
    }

    /** Prints a command's one result: the value under {@code --json}, or else the text. */
    public void result(Object value, String text) {
        out.println(json ? JsonMapper.shared().writeValueAsString(value) : text.stripTrailing());
    }

    public Path home() {
        return variable("RELATION_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".relation"));
    }

    /** What the user types to run a command, such as {@code ./relation}, for hints that they can paste. */
    public String launcher() {
        return System.getProperty("relation.launcher", "relation");
    }

    /** The launcher says where the server's jar is. */
    public Path serverJar() {
        return Path.of(System.getProperty("relation.server.jar", "relation-server.jar"));
    }

    public StackOptions stackOptions() {
        return StackOptions.defaults().withServer(serverJar()).withProgress(this::progress);
    }

    public Optional<Stack> findStack() {
        return Stack.open(home(), stackOptions());
    }

    public Stack stack() {
        return findStack()
                .orElseThrow(() -> new Failure("there is no stack in " + home() + ": run '" + launcher() + " up'"));
    }

    /** Signs with the secret that a server started here would take from the environment, or else the local stack's. */
    public Tokens tokens() {
        return variable("RELATION_AUTH_SECRET")
                .map(Tokens::new)
                .orElseGet(() -> stack().plan().tokens());
    }
}
