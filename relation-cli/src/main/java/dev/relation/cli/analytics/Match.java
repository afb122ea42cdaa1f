package dev.relation.cli.analytics;

import dev.relation.bulk.stage.FollowIntake;
import dev.relation.bulk.stage.Scratch;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.match.Job;
import dev.relation.match.Outcome;
import dev.relation.match.graph.GraphBuilder;
import dev.relation.match.graph.Profile;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "match",
        sortOptions = false,
        modelTransformer = FilesComeSecond.class,
        description = "Count or list the places where a graph has a pattern.")
public final class Match implements Callable<Integer> {
    private record Loaded(Path file, Profile profile, long rejected) {}

    private final Shell shell;

    @Mixin
    MatchQuestion question = new MatchQuestion();

    @Option(names = "--explain", description = "Print the plan, and do not run it.")
    boolean explain;

    @Mixin
    MatchWorkers workers = new MatchWorkers();

    @Mixin
    GraphInput input = new GraphInput();

    public Match(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        question.check(shell.wantsJson() && !explain);
        try (Scratch scratch = Scratch.in(input.temporary(shell))) {
            workers.check(shell);
            Loaded graph = load(scratch.folder());
            if (explain) {
                String plan = question.plan(graph.profile, workers.count()).explain();
                shell.result(Map.of("plan", plan), plan);
            } else {
                question.withOutput(shell, out -> search(graph, out)).print(shell, workers.hasStore());
            }
            return graph.rejected == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (UncheckedIOException e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        } catch (OutOfMemoryError e) {
            throw new Failure("out of memory: give it more, as with JDK_JAVA_OPTIONS=-Xmx16g", e);
        }
    }

    private Loaded load(Path folder) {
        var builder = new GraphBuilder();
        var intake = new FollowIntake(folder, builder::add);
        input.read(shell, intake);
        Path file = folder.resolve("graph");
        return new Loaded(file, builder.write(file), intake.rejected());
    }

    private MatchResult search(Loaded graph, PrintWriter out) {
        long start = System.nanoTime();
        Job job = question.plan(graph.profile, workers.count());
        try (var rows = new CsvRows(out, job.columns(), question.mostRows())) {
            Outcome outcome = workers.run(job, graph.file, rows, shell);
            return new MatchResult(job, outcome, rows.finish(), (System.nanoTime() - start) / 1e9);
        }
    }
}
