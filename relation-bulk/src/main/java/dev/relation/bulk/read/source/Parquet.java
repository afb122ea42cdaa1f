package dev.relation.bulk.read.source;

import dev.relation.bulk.read.table.Table;
import dev.relation.bulk.stage.BulkException;
import dev.relation.bulk.stage.DuckDb;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.function.Consumer;

/** Parquet files, through a small database of their own. Folders named as in {@code kind=block} count as columns. */
final class Parquet {
    private static final int MEGABYTES = 400;

    private Parquet() {}

    static void read(Path file, Source.Context context, Consumer<Table> tables) {
        String from = " FROM read_parquet(" + DuckDb.fileToRead(file) + ")";
        try (Connection database = DuckDb.open(context.folder().resolve("parquet-spill"), MEGABYTES);
                Statement statement = database.createStatement()) {
            statement.execute("SET preserve_insertion_order = true");
            long total;
            try (ResultSet count = statement.executeQuery("SELECT count(*)" + from)) {
                count.next();
                total = count.getLong(1);
            }
            try (var task = context.progress().rows("Reading", total);
                    ResultSet result = statement.executeQuery("SELECT COLUMNS(*)::VARCHAR" + from)) {
                var rows = new ResultRows(result, Set.of(), task, Parquet::failure);
                tables.accept(rows.asTable("Parquet"));
                // A streamed result that fails midway may just end.
                if (rows.count() != total) {
                    throw new BulkException(
                            "it is damaged: %,d of its %,d rows can be read".formatted(rows.count(), total));
                }
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static BulkException failure(SQLException e) {
        String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new BulkException("it is truncated or damaged Parquet: " + reason, e);
    }
}
