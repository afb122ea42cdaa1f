package dev.relation.bench;

import static dev.relation.bench.Bench.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
        usageHelpWidth = 100,
        description = "Hide a tenth of a file's follows, and count how many of them are suggested.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Done", "1:An answer was wrong, or it failed", "2:Wrong usage"},
        footerHeading = "%nExamples:%n",
        footer = "  relation bench suggestions wiki-Vote.txt --seed 2")
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the file
final class SuggestionsCommand implements Runnable {
    @ParentCommand
    Bench bench;

    @Parameters(paramLabel = "FILE", description = "Plain text, with a follower's id and a followee's on each line.")
    Path file;

    @Override
    public void run() {
        require(Files.isRegularFile(file), file + " is not a file");
        require(bench.follows == null && bench.keep == null, "--follows and --keep do not go with a file");
        Run.Job job = (stacks, loop, _) -> {
            Split split;
            try (var lines = Files.lines(file, ISO_8859_1)) {
                split = new Split(lines, bench.seed);
            }
            Path shown = Files.write(
                    stacks.folder().resolve("shown.csv"), split.csv().toList());
            Trial.Outcome outcome = new Trial(split, stacks.startWith(shown).plan(), loop).run();
            System.out.println(bench.json ? JsonMapper.shared().writeValueAsString(outcome) : outcome.text());
        };
        new Run("suggestions", job).in(null, bench.serverFlags);
    }
}
