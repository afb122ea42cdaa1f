package dev.relation.cli.edges;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.relation.cli.shell.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A way to read files of follows, one to a row.
 *
 * @param columns the columns to take whatever a header says, or null to go by the header
 * @param undirected whether a row stands for a follow both ways
 */
public record EdgeList(@Nullable Columns columns, boolean undirected) {
    /**
     * Streams the file's follows, and a "file:line: reason" for each row that holds none.
     *
     * @throws Failure if the file cannot be read, or rather than guess which way its edges point
     */
    public void read(Path file, Consumer<Edge> follows, Consumer<String> rejections) {
        try (InputStream raw = Files.newInputStream(file);
                InputStream bytes = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            new Reading(file, this, Rows.of(bytes), follows, rejections).run();
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
            throw new Failure(file + ": " + e.getMessage() + cause, e);
        }
    }
}
