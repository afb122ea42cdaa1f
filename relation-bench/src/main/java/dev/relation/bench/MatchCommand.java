package dev.relation.bench;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.relation.bench.Bench.checkRange;

import dev.relation.bench.match.Contest;
import dev.relation.bench.match.Scores;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "match",
        description = "Time the counting of patterns against plain backtracking, one thread, and other engines.",
        exitCodeList = {"0:Done, even if a target was missed", "1:Two counts differed, or it failed", "2:Wrong usage"},
        footer = {
            "  relation bench match follows.csv large.csv=triangle,square --rival ./engine",
            "",
            "A rival is called as PROGRAM EDGE_FILE PATTERN THREADS. It prints its count and its seconds,",
            "or ends with status 3 if it has no way to count that pattern."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the parent
final class MatchCommand implements Callable<Integer> {
    private static final String ALL = "triangle,diamond,square,clique4,clique5,house,q2,q3,q4,q5,q6,q7,q8,q9";

    @ParentCommand
    Bench bench;

    @Parameters(arity = "1..*", paramLabel = "FILE[=NAME,...]", description = "A graph, and patterns. Default: all.")
    List<String> graphs = new ArrayList<>();

    @Option(names = "--rival", paramLabel = "PROGRAM", description = "Another engine. May be repeated.")
    List<Path> rivals = new ArrayList<>();

    @Option(names = "--threads", paramLabel = "N", description = "For every side. Default: one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--patience", paramLabel = "S", description = "When backtracking is stopped. Default: 10.")
    double patience = 10;

    @Override
    public Integer call() {
        checkRange("--threads", threads, 1, 1024);
        checkArgument(patience >= 0, "--patience must not be negative");
        try (var contest = new Contest(rivals, threads, patience)) {
            for (String graph : graphs) {
                String[] parts = graph.split("=", 2);
                contest.enter(Path.of(parts[0]), List.of((parts.length > 1 ? parts[1] : ALL).split(",", -1)));
            }
            Scores scores = contest.run();
            System.out.println(bench.json ? JsonMapper.shared().writeValueAsString(scores) : scores.text());
        }
        return ExitCode.OK;
    }
}
