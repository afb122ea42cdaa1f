package dev.relation.bench;

import static dev.relation.bench.Bench.checkRange;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.intake.Growth;
import dev.relation.bench.intake.Intake;
import dev.relation.bench.intake.Rival;
import dev.relation.bench.report.Result;
import dev.relation.bench.side.Service;
import dev.relation.bench.side.Side;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "intake",
        description = "Time a burst of follows from Kafka, against a consumer that makes one query for each.",
        footer = {
            "  relation bench intake --json > small.json",
            "  relation bench intake --follows 10000000 --no-rival --against small.json"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the parent
final class IntakeCommand implements Callable<Integer> {
    @ParentCommand
    Bench bench;

    @Option(names = "--messages", paramLabel = "N", description = "The size of the burst. Default: 1000000.")
    int messages = 1_000_000;

    @Option(names = "--heap", paramLabel = "MB", description = "The server's fixed heap. Default: 1024.")
    int heap = 1024;

    @Option(names = "--events", description = "Have Relation publish its events too, which the rival does not.")
    boolean events;

    @Option(names = "--seconds", paramLabel = "S", description = "The length of a round of the rival. Default: 5.")
    int seconds = 5;

    @Option(names = "--no-rival", description = "Run Relation alone.")
    boolean alone;

    @Option(
            names = "--against",
            paramLabel = "FILE",
            description = "The JSON of a run on a smaller graph, with whose rate this one is compared.")
    @Nullable
    Path against;

    @Override
    public Integer call() {
        checkRange("--seconds", seconds, 1, 60);
        checkRange("--heap", heap, 128, 32_768);
        Graph graph = bench.generate(1_000_000);
        checkRange("--messages", messages, 1000, Math.min(10_000_000, 10 * graph.follows()));
        Map<String, Object> settings = Map.of("messages", messages, "heapMb", heap, "events", events);
        Optional<Growth> growth = Optional.ofNullable(against).map(file -> Growth.from(file, settings));
        var intake = new Intake(messages, heap, events, alone ? null : Duration.ofSeconds(seconds));
        return Bench.status(bench.run(graph, seconds, alone ? 0 : Rival.ROUNDS, settings, (stacks, loop, results) -> {
            Side side = stacks.start(
                    Service.RELATION, new Lists(graph), loop, usual -> intake.stack(usual, stacks.serverFlags()));
            Result result = intake.run(side, stacks.progress());
            results.accept(result);
            growth.filter(_ -> result.failure() == null).ifPresent(smaller -> results.accept(smaller.to(result)));
        }));
    }
}
