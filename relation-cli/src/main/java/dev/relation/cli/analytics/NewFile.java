package dev.relation.cli.analytics;

import dev.relation.bulk.stage.DuckDb;
import dev.relation.bulk.stage.Scratch;
import dev.relation.cli.shell.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** A file for a result. It is checked before the work starts, appears only once it is whole, and replaces nothing. */
record NewFile(Path path) {
    private interface Writing {
        void into(Path draft) throws IOException, SQLException;
    }

    private static final int MEGABYTES = 1000;

    NewFile {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new Failure(path + " exists already: move it, or name another file");
        }
        if (!Files.isDirectory(folderOf(path)) || !Files.isWritable(folderOf(path))) {
            throw new Failure("cannot write " + path + ": " + folderOf(path) + " is no folder that you can write to");
        }
    }

    void saveText(String text) {
        save(draft -> Files.writeString(draft, text));
    }

    /** Saves what the work writes, unless it throws. */
    <T> T saveWritten(Function<PrintWriter, T> work) {
        var result = new AtomicReference<T>();
        save(draft -> {
            try (var out = new PrintWriter(Files.newBufferedWriter(draft))) {
                result.set(work.apply(out));
            }
        });
        return Objects.requireNonNull(result.get());
    }

    /** Saves the rows of a CSV file that has no header, in the order of the first column. */
    void saveTable(Path rows, String columns) {
        boolean parquet = path.toString().toLowerCase(Locale.ROOT).endsWith(".parquet");
        save(draft -> {
            try (Connection database = DuckDb.open(rows.resolveSibling("spill"), MEGABYTES);
                    Statement statement = database.createStatement()) {
                statement.execute("CREATE TABLE result(" + columns + ")");
                statement.execute("COPY result FROM " + DuckDb.fileToRead(rows) + " (HEADER false, AUTO_DETECT false)");
                statement.execute("COPY (FROM result ORDER BY 1) TO %s (%s)"
                        .formatted(
                                DuckDb.literal(draft.toString()),
                                parquet ? "FORMAT parquet, COMPRESSION zstd" : "FORMAT csv, HEADER true"));
            }
        });
    }

    private void save(Writing writing) {
        try (Scratch beside = Scratch.in(folderOf(path))) {
            // DuckDB compresses by the name's ending.
            Path draft = beside.folder().resolve("draft-" + path.getFileName());
            writing.into(draft);
            Files.move(draft, path);
        } catch (IOException | SQLException e) {
            throw new Failure("cannot write " + path + ": " + e, e);
        }
    }

    private static Path folderOf(Path file) {
        return file.toAbsolutePath().resolveSibling("").toAbsolutePath();
    }
}
