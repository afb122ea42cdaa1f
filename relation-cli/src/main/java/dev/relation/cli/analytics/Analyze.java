package dev.relation.cli.analytics;

import static com.google.common.base.Preconditions.checkArgument;

import dev.relation.analytics.request.Analysis;
import dev.relation.analytics.request.Exchange;
import dev.relation.analytics.request.Job;
import dev.relation.analytics.request.Report;
import dev.relation.bulk.stage.Counts;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Scratch;
import dev.relation.bulk.stage.Staging;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "analyze",
        sortOptions = false,
        modelTransformer = FilesComeSecond.class,
        description = "Analyse the whole graph on Spark: that of a file, or else the live one.")
@SuppressWarnings("NullAway.Init") // picocli sets the parameter
public final class Analyze implements Callable<Integer> {
    static final class Jobs implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Job.names().iterator();
        }
    }

    private final Shell shell;

    @Parameters(
            index = "0",
            paramLabel = "JOB",
            completionCandidates = Jobs.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String job;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Save every row in a new file: Parquet if it is named *.parquet, or else CSV.")
    @Nullable
    Path out;

    @Option(names = "--plot", paramLabel = "SVG", description = "For summary: draw the degrees in a new file.")
    @Nullable
    Path plot;

    @Option(names = "--top", paramLabel = "N", description = "The length of rankings. Default: ${DEFAULT-VALUE}.")
    int top = Analysis.DEFAULT_TOP;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "The most rounds of pagerank (default 100), or the rounds of communities (10).")
    @Nullable
    Integer iterations;

    @Option(names = "--damping", paramLabel = "D", description = "For pagerank. Default: 0.85.")
    @Nullable
    Double damping;

    @Option(
            names = "--from",
            paramLabel = "ID",
            description = "For distances: the user to start at. Default: the one who follows the most.")
    @Nullable
    Long from;

    @Mixin
    SparkOptions spark = new SparkOptions();

    @Mixin
    GraphInput input = new GraphInput();

    public Analyze(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        var analysis = new Analysis(Job.named(job), top, iterations, damping, from);
        checkArgument(plot == null || analysis.job() == Job.SUMMARY, "--plot is for summary");
        spark.check();
        NewFile rows = out == null ? null : new NewFile(out);
        NewFile drawing = plot == null ? null : new NewFile(plot);
        try (Scratch scratch = Scratch.in(input.temporary(shell))) {
            var exchange = new Exchange(scratch.folder());
            Counts read = stage(exchange.follows());
            long follows = read.kept(Kind.FOLLOW);
            shell.progress("Running %s on %,d follows".formatted(job, follows));
            var work = new Exchange.Analyze(analysis, follows, rows != null);
            var report = (Report) new SparkProcess(spark, shell, exchange).run(work, _ -> false);
            shell.result(report.fields(), report.text());
            if (rows != null) {
                rows.saveTable(exchange.rows(), analysis.job().columns());
                shell.progress("Wrote " + out);
            }
            if (drawing != null) {
                drawing.saveText(DegreePlot.svg(report));
                shell.progress("Wrote " + plot);
            }
            return read.rejected() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (IOException | UncheckedIOException e) {
            throw new Failure("the analysis failed (--temp-dir chooses its disk): " + e, e);
        }
    }

    /** The staging is closed before Spark starts, which frees its memory. */
    private Counts stage(Path file) throws IOException {
        try (Staging staging = input.stage(shell);
                var follows = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            staging.forEach(Kind.FOLLOW, follow -> {
                try {
                    follows.writeLong(follow.user());
                    follows.writeLong(follow.other());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            return staging.counts();
        }
    }
}
