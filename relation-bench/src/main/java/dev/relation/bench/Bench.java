package dev.relation.bench;

import static com.google.common.base.Preconditions.checkArgument;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.GraphFile;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.report.Chart;
import dev.relation.bench.report.Report;
import dev.relation.bench.side.Service;
import dev.relation.bench.side.Side;
import dev.relation.bench.work.Rig;
import dev.relation.bench.work.Schedule;
import dev.relation.bench.work.Work;
import dev.relation.bulk.stage.BulkException;
import dev.relation.stack.host.Io;
import dev.relation.stack.host.StackException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import tools.jackson.databind.json.JsonMapper;

/** The entry point, which {@code relation bench} runs in a JVM of its own. */
@Command(
        name = "relation bench",
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        subcommands = {IntakeCommand.class, MatchCommand.class, SearchCommand.class, SuggestionsCommand.class},
        description = {
            "Measure Relation against a textbook service, on stacks of its own.",
            "It never touches your data. With the defaults it keeps every core busy for a long time."
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Done, even if a target was missed", "1:An answer was wrong, or it failed", "2:Wrong usage"},
        footerHeading = "%nExamples:%n",
        footer = {
            "  relation bench mix --follows 100000 --warm-up 20    # a quick look",
            "  relation bench --keep stores --chart result.svg     # the full run"
        })
public final class Bench implements Callable<Integer> {
    static final int USUAL_FOLLOWS = 5_000_000;

    record Written(int follows, int users, String celebrity) {}

    @Parameters(paramLabel = "WORK", description = "Any of ${COMPLETION-CANDIDATES}. Default: all but endpoints.")
    List<Work> works = new ArrayList<>();

    @Option(
            names = "--follows",
            paramLabel = "N",
            scope = ScopeType.INHERIT,
            description = "The size of the graph. Default: 5000000, and 1000000 for intake.")
    @Nullable
    Integer follows;

    @Option(names = "--seed", paramLabel = "S", scope = ScopeType.INHERIT, description = "Fixes the graph. Default: 1.")
    long seed = 1;

    @Option(names = "--seconds", paramLabel = "S", description = "The length of a round. Default: 5.")
    int seconds = 5;

    @Option(names = "--rounds", paramLabel = "N", description = "How many each side gets. Default: 3.")
    int rounds = 3;

    @Option(
            names = "--warm-up",
            paramLabel = "S",
            description = "The first warm-up of each side, and the limit of later ones. Default: 180.")
    int warmUp = 180;

    @Option(names = "--only", paramLabel = "SIDE", description = "Run one side: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Service only;

    @Option(
            names = "--keep",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Keep the loaded stores there, and use them next time.")
    @Nullable
    Path keep;

    @Option(
            names = "--jvm",
            paramLabel = "FLAG",
            scope = ScopeType.INHERIT,
            description = "A JVM flag for each server. May be repeated.")
    List<String> serverFlags = new ArrayList<>();

    @Option(names = "--chart", paramLabel = "FILE.svg", description = "Draw the comparisons with the baseline.")
    @Nullable
    Path chart;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print the result as one JSON object.")
    boolean json;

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

    @Override
    public Integer call() {
        checkRange("--seconds", seconds, 1, 600);
        checkRange("--rounds", rounds, 1, 100);
        checkRange("--warm-up", warmUp, 0, 3600);
        Set<Work> chosen = chosenWorks();
        Set<Service> services = only != null
                ? EnumSet.of(only)
                : chosen.stream().anyMatch(Work::hasBaseline)
                        ? EnumSet.allOf(Service.class)
                        : EnumSet.of(Service.RELATION);
        checkArgument(chart == null || services.size() == 2, "--chart needs a work that both sides do");
        var schedule = new Schedule(Duration.ofSeconds(seconds), rounds, Duration.ofSeconds(warmUp));
        Graph graph = generate(USUAL_FOLLOWS);
        Report report = run(graph, seconds, rounds, Map.of(), (stacks, loop, results) -> {
            var lists = new Lists(graph);
            var sides = new ArrayList<Side>();
            for (Service service : services) {
                sides.add(stacks.start(service, lists, loop, UnaryOperator.identity()));
            }
            var rig = new Rig(sides, schedule, stacks.progress());
            for (Work work : chosen) {
                stacks.progress().accept(work.toString());
                results.accept(work.run(rig));
            }
        });
        Path file = chart;
        if (file != null) {
            Io.attempt("write " + file, () -> Files.writeString(file, Chart.of(report, "" + Service.BASELINE)));
        }
        return status(report);
    }

    @Command(
            name = "graph",
            description = "Write the generated graph as CSV.",
            exitCodeList = {"0:Done", "1:Failed", "2:Wrong usage"},
            footer = "  relation bench graph follows.csv --follows 1000000")
    void graph(@Parameters(paramLabel = "FILE", description = "A new file.") Path file) {
        checkArgument(!Files.exists(file), "%s exists already: move it, or name another file", file);
        Graph graph = generate(USUAL_FOLLOWS);
        Io.attempt("write " + file, () -> GraphFile.write(graph, file));
        var written = new Written(graph.follows(), graph.users(), "" + graph.id(Graph.CELEBRITY));
        System.out.println(
                json
                        ? JsonMapper.shared().writeValueAsString(written)
                        : "Wrote %,d follows of %,d users. User %s has a fifth of them."
                                .formatted(written.follows(), written.users(), written.celebrity()));
    }

    Graph generate(int usualFollows) {
        return Graph.generate(Objects.requireNonNullElse(follows, usualFollows), seed);
    }

    /** Runs the job, and prints its report. */
    Report run(Graph graph, int seconds, int rounds, Map<String, Object> settings, Run.Job job) {
        var report = new Report(
                graph.follows(),
                graph.users(),
                graph.seed(),
                Runtime.getRuntime().availableProcessors(),
                seconds,
                rounds,
                new TreeMap<>(settings),
                new Run(graph.follows() + "-follows-seed-" + graph.seed(), job).in(keep, serverFlags));
        System.out.println(json ? report.json() : report.text());
        return report;
    }

    /** A wrong answer fails the run. A missed target does not, since that depends on the machine. */
    static int status(Report report) {
        return report.results().stream().allMatch(result -> result.failure() == null) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Set<Work> chosenWorks() {
        Predicate<Work> possible = work -> only != Service.BASELINE || work.hasBaseline();
        works.forEach(work -> checkArgument(possible.test(work), "the baseline has no part in %s", work));
        Set<Work> chosen = EnumSet.allOf(Work.class);
        chosen.removeIf(work -> works.isEmpty() ? !work.hasTarget() || !possible.test(work) : !works.contains(work));
        return chosen;
    }

    static void checkRange(String option, int value, int least, int most) {
        checkArgument(value >= least && value <= most, "%s must be from %s to %s", option, least, most);
    }

    private static int failed(Exception failure, CommandLine line, ParseResult parsed) throws Exception {
        int status = switch (failure) {
            case StackException _, BulkException _, WrongAnswer _ -> ExitCode.SOFTWARE;
            case IllegalArgumentException _ -> ExitCode.USAGE;
            default -> throw failure;
        };
        line.getErr().println("relation: " + failure.getMessage());
        return status;
    }
}
