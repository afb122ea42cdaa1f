package dev.relation.cli.shell;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print the script that completes these commands in bash and zsh.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec
public final class Completion implements Runnable {
    enum Dialect {
        BASH,
        ZSH
    }

    /** The script lists an enum's values in capitals, where the help and the docs have them in lower case. */
    private static final Pattern VALUES = Pattern.compile("(?<=_args=)\\(.*\\)");

    private final Shell shell;

    @Spec
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "bash|zsh", description = "The script is the same for both.")
    Dialect dialect = Dialect.BASH;

    public Completion(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        String script = VALUES.matcher(
                        AutoComplete.bash(spec.root().name(), spec.root().commandLine()))
                .replaceAll(values -> Matcher.quoteReplacement(values.group().toLowerCase(Locale.ROOT)));
        shell.result(Map.of("script", script), script);
    }
}
