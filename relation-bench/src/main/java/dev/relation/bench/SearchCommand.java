package dev.relation.bench;

import static dev.relation.bench.Bench.require;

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
        sortOptions = false,
        usageHelpWidth = 100,
        description = "Time searches by name among the followers of the account that has a fifth of all follows.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Done, even if a target was missed", "1:An answer was wrong, or it failed", "2:Wrong usage"},
        footerHeading = "%nExamples:%n",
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
        require(rate >= 1 && rate <= 10_000, "--rate must be from 1 to 10000");
        require(writes >= 1 && writes <= 1000, "--writes must be from 1 to 1000");
        require(seconds >= 1 && seconds <= 600, "--seconds must be from 1 to 600");
        require(warmUp >= 0 && warmUp <= 3600, "--warm-up must be from 0 to 3600");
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
