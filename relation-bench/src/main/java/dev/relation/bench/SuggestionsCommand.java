package dev.relation.bench;

import static com.google.common.base.Preconditions.checkArgument;

import dev.relation.bench.suggest.Split;
import dev.relation.bench.suggest.Trial;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "suggestions",
        description = "Hide a tenth of a file's follows, and count how many of them are suggested.",
        exitCodeList = {"0:Done", "1:An answer was wrong, or it failed", "2:Wrong usage"},
        footer = "  relation bench suggestions wiki-Vote.txt --seed 2")
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the file
final class SuggestionsCommand implements Runnable {
    @ParentCommand
    Bench bench;

    @Parameters(paramLabel = "FILE", description = "Follows, in any form that import reads.")
    Path file;

    @Override
    public void run() {

        checkArgument(bench.follows == null && bench.keep == null, "--follows and --keep do not go with a file");
        var split = new Split(file, bench.seed);
        Run.Job job = (stacks, loop, _) -> {
            Path shown = Files.write(
                    stacks.folder().resolve("shown.csv"), split.csv().toList());
            Trial.Outcome outcome = new Trial(split, stacks.startWith(shown).plan(), loop).run();
            System.out.println(bench.json ? JsonMapper.shared().writeValueAsString(outcome) : outcome.text());
        };
        new Run("suggestions", job).in(null, bench.serverFlags);
    }
}
