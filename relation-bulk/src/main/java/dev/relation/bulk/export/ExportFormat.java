package dev.relation.bulk.export;

import dev.relation.bulk.stage.BulkException;
import dev.relation.bulk.stage.DuckDb;
import dev.relation.bulk.stage.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.function.Consumer;

/** The forms of an exported graph. */
public enum ExportFormat {
    CSV,
    PARQUET;

    private static final int MEGABYTES = 1000;

    /**
     * Saves a graph in the folder, where it appears only once it is whole.
     *
     * @param download writes the service's CSV to the file that it is given
     * @return the new file
     */
    public Path save(Path folder, Consumer<Path> download) {
        Path target = folder.resolve("relations." + name().toLowerCase(Locale.ROOT));
        if (Files.exists(target)) {
            throw new BulkException(target + " exists already: move it, or name another folder");
        }
        try (Scratch scratch = Scratch.in(Files.createDirectories(folder))) {
            Path csv = scratch.folder().resolve("graph.csv");
            download.accept(csv);
            return Files.move(this == CSV ? csv : toParquet(csv), target);
        } catch (IOException | SQLException e) {
            throw new BulkException("cannot write " + target + ": " + e, e);
        }
    }

    private static Path toParquet(Path csv) throws SQLException {
        Path parquet = csv.resolveSibling("graph.parquet");
        try (Connection database = DuckDb.open(csv.resolveSibling("spill"), MEGABYTES);
                Statement statement = database.createStatement()) {
            statement.execute("""
                    COPY (FROM read_csv(%s, header = true, auto_detect = false, hive_partitioning = false, columns =
                      {kind: 'VARCHAR', user_id: 'BIGINT', other_id: 'BIGINT', since: 'TIMESTAMPTZ'}))
                    TO %s (FORMAT parquet, COMPRESSION zstd)
                    """.formatted(DuckDb.fileToRead(csv), DuckDb.literal(parquet.toString())));
        }
        return parquet;
    }
}
