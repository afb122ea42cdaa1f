package dev.relation.cli.analytics;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.InputReader;
import dev.relation.bulk.read.source.FileSource;
import dev.relation.bulk.stage.Staging;
import dev.relation.cli.admin.AdminClient;
import dev.relation.cli.shell.Shell;
import dev.relation.cli.transfer.ImportInput;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;

/** The graph to ask about: what the importer would read, or else the live graph as it is at one moment. */
final class GraphInput {
    @Mixin
    ImportInput input = new ImportInput();

    Path temporary(Shell shell) {
        return input.temporary(shell);
    }

    /** Without duplicates or self-loops. */
    Staging stage(Shell shell) {
        return Staging.of(temporary(shell), intake -> read(shell, intake));
    }

    /** Hands over every row, of any kind, as it comes. */
    void read(Shell shell, Staging.Intake intake) {
        Progress progress = Progress.onStandardError(shell.err());
        if (input.isGiven()) {
            input.read(shell, progress, true, intake);
            return;
        }
        AdminClient service = AdminClient.of(shell);
        progress.say("Copying the graph of " + service.url());
        Path copy = intake.folder().resolve("live.csv");
        service.export(copy);
        InputReader.ofExport(progress).read(List.of(new FileSource(copy)), intake);
    }
}
