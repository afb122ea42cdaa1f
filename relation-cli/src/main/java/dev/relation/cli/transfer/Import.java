package dev.relation.cli.transfer;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.stage.Counts;
import dev.relation.bulk.stage.Staging;
import dev.relation.cli.admin.AdminClient;
import dev.relation.cli.shell.Shell;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "import",
        sortOptions = false,
        description = "Import follows, requests, blocks, mutes and settings from files or a database.")
public final class Import implements Callable<Integer> {
    record Result(long imported, long duplicates, long selfLoops, long skipped, long rejected) {}

    private final Shell shell;

    @Option(names = "--dry-run", description = "Read, check and count, and send nothing.")
    boolean dryRun;

    @Mixin
    ImportInput input = new ImportInput();

    public Import(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        if (!input.isGiven()) {
            throw new IllegalArgumentException("give a file, a folder, - for standard input, or --jdbc and --query");
        }
        Progress progress = Progress.onStandardError(shell.err());
        AdminClient service = dryRun ? null : AdminClient.of(shell);
        if (service != null) {
            // Reading may take hours, and standard input cannot be read again.
            service.check();
        }
        try (Staging staging =
                Staging.of(input.temporary(shell), intake -> input.read(shell, progress, dryRun, intake))) {
            if (service == null) {
                Preview.of(staging).print(shell);
            } else {
                print(staging.counts(), new Load(service, service.localStack(shell), progress).run(staging));
            }
            return staging.counts().rejected() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private void print(Counts read, Imported loaded) {
        var total = new Result(
                loaded.imported(),
                read.duplicates() + loaded.duplicates(),
                read.selfLoops() + loaded.selfLoops(),
                loaded.skipped(),
                read.rejected());
        shell.result(
                total,
                "Imported %,d (duplicates: %,d; self-loops: %,d; skipped: %,d; rejected rows: %,d)."
                        .formatted(
                                total.imported(),
                                total.duplicates(),
                                total.selfLoops(),
                                total.skipped(),
                                total.rejected()));
    }
}
