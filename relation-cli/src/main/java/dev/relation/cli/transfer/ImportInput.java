package dev.relation.cli.transfer;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.InputFiles;
import dev.relation.bulk.read.InputReader;
import dev.relation.bulk.read.RejectFile;
import dev.relation.bulk.read.source.FileSource;
import dev.relation.bulk.read.source.JdbcSource;
import dev.relation.bulk.read.source.Source;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.read.table.ReadOptions.DateOrder;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Staging;
import dev.relation.cli.shell.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what to import and how to read it. */
public final class ImportInput {
    private static final String ON_DISK = "/var/tmp";

    @Parameters(
            paramLabel = "FILE",
            description = "CSV, an edge list, JSON Lines or Parquet, plain or in gzip or zstd; a folder of them; or -"
                    + " for standard input.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--jdbc",
            paramLabel = "URL",
            description = "Read from MySQL or PostgreSQL, with the password in " + JdbcSource.PASSWORD_VARIABLE + ".")
    @Nullable
    String jdbc;

    @Option(names = "--jdbc-user", paramLabel = "NAME", description = "The database user, unless the URL has one.")
    @Nullable
    String jdbcUser;

    @Option(names = "--query", paramLabel = "SQL", description = "The query that gives the rows, for --jdbc.")
    @Nullable
    String query;

    @Option(
            names = "--columns",
            paramLabel = "FROM,TO",
            description = "The follower's column and that of the followed, by name or number from 1.")
    @Nullable
    String columns;

    @Option(names = "--time-column", paramLabel = "COLUMN", description = "The column of the time, or none.")
    @Nullable
    String timeColumn;

    @Option(names = "--kind-column", paramLabel = "COLUMN", description = "The column of the kind, or none.")
    @Nullable
    String kindColumn;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "What each row is: follow (the default), request, block, mute, private or erased.")
    @Nullable
    Kind kind;

    @Option(names = "--undirected", description = "Each row holds both ways.")
    boolean undirected;

    @Option(
            names = "--every-row",
            description = "Count every row, whatever a column such as status or deleted_at says.")
    boolean everyRow;

    @Option(names = "--zone", paramLabel = "ZONE", description = "The zone of times that name none. Default: UTC.")
    String zone = ZoneOffset.UTC.getId();

    @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read a date such as 01/02/2024.")
    @Nullable
    DateOrder dateOrder;

    @Option(names = "--rejects", paramLabel = "FILE", description = "Where bad rows go. Default: a new rejects.csv.")
    @Nullable
    Path rejects;

    @Option(names = "--temp-dir", paramLabel = "DIR", description = "Where to keep what does not fit in memory.")
    @Nullable
    Path temporary;

    /** Whether a file or a database is named. Throws an illegal argument if the options do not go together. */
    public boolean isGiven() {
        if ((jdbc == null) != (query == null) || (jdbc == null && jdbcUser != null)) {
            throw new IllegalArgumentException("a database needs both --jdbc and --query");
        }
        boolean isGiven = !paths.isEmpty() || jdbc != null;
        if (!isGiven && !options().equals(ReadOptions.DEFAULTS)) {
            throw new IllegalArgumentException("options such as --undirected and --columns need a file to read");
        }
        return isGiven;
    }

    /** A dry run writes no reject file unless one is named. */
    public void read(Shell shell, Progress progress, boolean dryRun, Staging.Intake intake) {
        ReadOptions options = options();
        var sources = new ArrayList<Source>();
        if (jdbc != null && query != null) {
            sources.add(new JdbcSource(
                    jdbc,
                    query,
                    jdbcUser,
                    shell.variable(JdbcSource.PASSWORD_VARIABLE).orElse(null)));
        }
        List<Path> files = InputFiles.of(paths, progress);
        files.forEach(file -> sources.add(new FileSource(file)));
        try (RejectFile bad = rejects != null
                ? RejectFile.at(rejects, files)
                : dryRun ? RejectFile.none() : RejectFile.in(Path.of(""))) {
            var reader = new InputReader(options, bad, progress);
            reader.read(sources, intake);
            if (reader.rejected() > 0) {
                progress.say(bad.path()
                        .map(file -> "The rejected rows are in " + file)
                        .orElse("--rejects FILE would list every rejected row"));
            }
        }
    }

    /** By default not /tmp, which many systems keep in memory. */
    public Path temporary(Shell shell) {
        if (temporary != null) {
            return temporary;
        }
        String usual = Files.isWritable(Path.of(ON_DISK)) ? ON_DISK : System.getProperty("java.io.tmpdir");
        return Path.of(shell.variable("TMPDIR").orElse(usual));
    }

    private ReadOptions options() {
        return new ReadOptions(
                columns == null ? List.of() : List.of(columns.split(",", -1)),
                timeColumn,
                kindColumn,
                kind,
                zone(),
                dateOrder,
                undirected,
                everyRow);
    }

    private ZoneId zone() {
        try {
            return ZoneId.of(zone);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("--zone takes a zone such as Europe/Paris or +08:00, not " + zone, e);
        }
    }
}
