package dev.relation.cli;

import dev.relation.bulk.stage.BulkException;
import dev.relation.cli.admin.Demo;
import dev.relation.cli.admin.Export;
import dev.relation.cli.admin.Import;
import dev.relation.cli.admin.Rebuild;
import dev.relation.cli.admin.Shards;
import dev.relation.cli.admin.Status;
import dev.relation.cli.admin.Verify;
import dev.relation.cli.local.Down;
import dev.relation.cli.local.Env;
import dev.relation.cli.local.Local;
import dev.relation.cli.local.RunBench;
import dev.relation.cli.local.RunDrill;
import dev.relation.cli.local.Serve;
import dev.relation.cli.local.Token;
import dev.relation.cli.local.Up;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.stack.host.StackException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. A new command is a class, and a line in {@link #commands}. */
@Command(
        name = "relation",
        description = "Runs and operates Relation, the follow graph of a social app.",
        footer = "%nIn a checkout, './relation test' runs the format check, lint and every test.")
public final class RelationCli {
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
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((wrong, _) -> misused(wrong))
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
                new Serve(shell),
                new RunDrill(shell),
                new RunBench(shell),
                new Status(shell),
                new Import(shell),
                new Export(shell),
                new Demo(shell),
                new Verify(shell),
                new Rebuild(shell),
                new Shards(shell));
    }

    private static int misused(ParameterException wrong) {
        CommandLine line = wrong.getCommandLine();
        line.getErr().println("relation: " + wrong.getMessage());
        if (!UnmatchedArgumentException.printSuggestions(wrong, line.getErr())) {
            line.usage(line.getErr());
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
