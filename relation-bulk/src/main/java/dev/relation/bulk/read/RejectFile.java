package dev.relation.bulk.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.relation.bulk.read.table.Row;
import dev.relation.bulk.stage.BulkException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bad rows, as CSV in which a spreadsheet finds no formula. It replaces no file but an earlier one of its kind. */
public final class RejectFile implements AutoCloseable {
    private static final String HEADER = "\uFEFFfile,line,reason,row\r\n";
    private static final CharMatcher FORMULA = CharMatcher.anyOf("=+-@");
    private static final int MAX_CELL = 10_000;

    private final @Nullable Path folder;
    private @Nullable Path path;
    private @Nullable CsvWriter csv;

    private RejectFile(@Nullable Path folder) {
        this.folder = folder;
    }

    /** Keeps nothing. */
    public static RejectFile none() {
        return new RejectFile(null);
    }

    /** Makes a file of a new name in the folder, once there is a bad row. */
    public static RejectFile in(Path folder) {
        return new RejectFile(folder);
    }

    /** Makes this file at once. */
    public static RejectFile at(Path file, List<Path> inputs) {
        try {
            if (Files.isRegularFile(file)) {
                for (Path input : inputs) {
                    if (Files.exists(input) && Files.isSameFile(input, file)) {
                        throw new IllegalArgumentException("--rejects " + file + " is an input");
                    }
                }
                if (Files.size(file) > 0 && !isOne(file)) {
                    throw new IllegalArgumentException("--rejects " + file + " exists, and is not a reject file");
                }
            }
            var rejects = none();
            rejects.open(file);
            return rejects;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    static boolean isOne(Path file) throws IOException {
        byte[] header = HEADER.getBytes(UTF_8);
        try (InputStream bytes = Files.newInputStream(file)) {
            return Arrays.equals(bytes.readNBytes(header.length), header);
        }
    }

    public Optional<Path> path() {
        return Optional.ofNullable(path);
    }

    void add(String source, Row row, String reason) {
        try {
            if (csv == null && folder != null) {
                openNew(folder);
            }
            if (csv != null) {
                csv.writeRecord(
                        inert(source),
                        Long.toString(row.line()),
                        inert(reason),
                        inert(String.join(" | ", row.cells())));
            }
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            if (csv != null) {
                csv.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void openNew(Path folder) throws IOException {
        for (int attempt = 1; csv == null; attempt++) {
            try {
                open(folder.resolve(attempt == 1 ? "rejects.csv" : "rejects-" + attempt + ".csv"), CREATE_NEW);
            } catch (FileAlreadyExistsException taken) {
                // The next name may be free.
            }
        }
    }

    private void open(Path file, OpenOption... options) throws IOException {
        // Unlike the writers of Files, this one replaces half a surrogate pair instead of failing.
        Writer writer = new OutputStreamWriter(Files.newOutputStream(file, options), UTF_8);
        writer.write(HEADER);
        writer.flush();
        csv = CsvWriter.builder().quoteStrategy(QuoteStrategies.ALWAYS).build(writer);
        path = file;
    }

    private static String inert(String text) {
        String cell = CharMatcher.javaIsoControl()
                .replaceFrom(Ascii.truncate(text, MAX_CELL, "..."), ' ')
                .strip();
        return FORMULA.indexIn(cell) == 0 ? "'" + cell : cell;
    }

    private static BulkException failure(Exception e) {
        return new BulkException("cannot write the reject file (--rejects chooses its place): " + e, e);
    }
}
