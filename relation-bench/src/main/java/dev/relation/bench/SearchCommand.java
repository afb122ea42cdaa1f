package dev.relation.bench;

import static dev.relation.bench.Bench.checkRange;

import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.search.Searches;
import dev.relation.bench.side.Service;
import dev.relation.bench.side.Side;
import dev.relation.stack.plan.Extra;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "search",
        description = "Time searches by name among the followers of the account that has a fifth of all follows.",
        footer = "  relation bench search --follows 500000    # among 100,000 followers")
@SuppressWarnings("NullAway.Init") // picocli sets the parent
final class SearchCommand implements Callable<Integer> {
    @ParentCommand
    Bench bench;

    @Option(names = "--rate", paramLabel = "N", description = "Searches a second. Default: 40.")
    int rate = 40;

    @Option(names = "--writes", paramLabel = "N", description = "Follows and renames a second, when busy. Default: 50.")
    int writes = 50;

    @Option(names = "--seconds", paramLabel = "S", description = "The length of each of the four rounds. Default: 20.")
    int seconds = 20;

    @Option(names = "--warm-up", paramLabel = "S", description = "The length of the warm-up. Default: 30.")
    int warmUp = 30;

    @Override
    public Integer call() {
        checkRange("--rate", rate, 1, 10_000);
        checkRange("--writes", writes, 1, 1000);
        checkRange("--seconds", seconds, 1, 600);
        checkRange("--warm-up", warmUp, 0, 3600);
        Graph graph = bench.generate(Bench.USUAL_FOLLOWS);
        var lists = new Lists(graph);
        var pace = new Searches.Pace(rate, writes, Duration.ofSeconds(seconds), Duration.ofSeconds(warmUp));
        Map<String, Object> settings =
                Map.of("followers", lists.size(Graph.CELEBRITY, Direction.FOLLOWERS), "writes", writes);
        return Bench.status(bench.run(graph, seconds, Searches.ROUNDS, settings, (stacks, loop, results) -> {
            Side side = stacks.start(
                    Service.RELATION, lists, loop, stack -> stack.withoutGraph().withExtras(Extra.SEARCH));
            new Searches(side, pace, stacks.progress()).run(results);
        }));
    }
}
