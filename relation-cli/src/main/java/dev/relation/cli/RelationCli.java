package dev.relation.cli;

import dev.relation.bulk.stage.BulkException;
import dev.relation.cli.admin.Rebuild;
import dev.relation.cli.admin.Shards;
import dev.relation.cli.admin.Status;
import dev.relation.cli.admin.Verify;
import dev.relation.cli.analytics.Analyze;
import dev.relation.cli.analytics.Match;
import dev.relation.cli.local.Down;
import dev.relation.cli.local.Env;
import dev.relation.cli.local.Local;
import dev.relation.cli.local.RunBench;
import dev.relation.cli.local.RunDrill;
import dev.relation.cli.local.Token;
import dev.relation.cli.local.Up;
import dev.relation.cli.shell.Completion;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.LauncherCommand;
import dev.relation.cli.shell.Shell;
import dev.relation.cli.shell.Version;
import dev.relation.cli.transfer.Demo;
import dev.relation.cli.transfer.Export;
import dev.relation.cli.transfer.Import;
import dev.relation.stack.host.StackException;
import java.io.PrintWriter;
import java.util.List;
import java.util.ResourceBundle;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. A new command is a class, a line in {@link #commands}, and its examples in help.properties. */
@Command(
        name = "relation",
        description = "Runs and operates Relation, the follow graph of a social app.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Version.class)
public final class RelationCli {
    private static final int HELP_WIDTH = 100;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private RelationCli() {}

    public static void main(String[] arguments) {
        var out = new PrintWriter(System.out, true, System.out.charset());
        var err = new PrintWriter(System.err, true, System.err.charset());
        System.exit(run(new Shell(System.getenv(), out, err), arguments));
    }

    /** Gives the exit status: 0 done, 1 failed, 2 wrong usage. */
    static int run(Shell shell, String... arguments) {
        var line = new CommandLine(new RelationCli()).addMixin("shell", shell);
        commands(shell).forEach(line::addSubcommand);
        return line.setOut(shell.out())
                .setErr(shell.err())
                .setResourceBundle(ResourceBundle.getBundle("dev.relation.cli.help"))
                .setUsageHelpWidth(HELP_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(HELP_WIDTH / 3)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((wrong, _) -> misused(wrong, shell))
                .setExecutionExceptionHandler(RelationCli::failed)
                .execute(arguments);
    }

    private static List<Object> commands(Shell shell) {
        return List.of(
                new Up(shell),
                new Down(shell),
                new Env(shell),
                new Token(shell),
                new Local(shell),
                new LauncherCommand.Serve(),
                new RunDrill(shell),
                new RunBench(shell),
                new Status(shell),
                new Import(shell),
                new Export(shell),
                // picocli applies a model transformer only to a command that is built by itself.
                new CommandLine(new Analyze(shell)),
                new CommandLine(new Match(shell)),
                new Demo(shell),
                new Verify(shell),
                new Rebuild(shell),
                new Shards(shell),
                new Completion(shell),
                new LauncherCommand.Test(),
                new LauncherCommand.Pack());
    }

    /** The whole help would push the reason off the screen, so only a bare {@code relation} gets it. */
    private static int misused(ParameterException wrong, Shell shell) {
        CommandLine line = wrong.getCommandLine();
        shell.err().println("relation: " + String.valueOf(wrong.getMessage()).replaceFirst("^Error: ", ""));
        if (line.getParent() == null && !(wrong instanceof UnmatchedArgumentException)) {
            line.usage(shell.err());
        } else {
            UnmatchedArgumentException.printSuggestions(wrong, shell.err());
            String words = line.getCommandSpec().qualifiedName().substring("relation".length());
            shell.err().println("For the options and examples: " + shell.launcher() + words + " --help");
        }
        return ExitCode.USAGE;
    }

    private static int failed(Exception failure, CommandLine line, ParseResult parsed) throws Exception {
        int status = switch (failure) {
            case Failure _, BulkException _, StackException _ -> ExitCode.SOFTWARE;
            case IllegalArgumentException _ -> ExitCode.USAGE;
            default -> throw failure;
        };
        line.getErr().println("relation: " + failure.getMessage());
        return status;
    }
}
