package dev.relation.cli.transfer;

import dev.relation.bulk.export.ExportFormat;
import dev.relation.cli.admin.AdminClient;
import dev.relation.cli.shell.Shell;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Save all relations and settings, as they are at one moment.")
@SuppressWarnings("NullAway.Init") // picocli sets the parameter
public final class Export implements Runnable {
    private final Shell shell;

    @Parameters(paramLabel = "DIR", description = "Where to write relations.csv or relations.parquet.")
    Path folder;

    @Option(names = "--format", paramLabel = "csv|parquet", description = "The default is csv.")
    ExportFormat format = ExportFormat.CSV;

    public Export(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        AdminClient service = AdminClient.of(shell);
        shell.progress("Exporting from " + service.url());
        Path file = format.save(folder, service::export);
        shell.result(Map.of("file", file.toString()), "Wrote " + file);
    }
}
