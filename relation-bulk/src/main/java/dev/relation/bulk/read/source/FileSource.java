package dev.relation.bulk.read.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.table.Row;
import dev.relation.bulk.read.table.Table;
import dev.relation.bulk.stage.BulkException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A file, a pipe or standard input. Its first bytes give its compression and its format; its name does not matter. */
public record FileSource(Path path) implements Source {
    public static final Path STANDARD_INPUT = Path.of("-");

    private static final int BUFFER = 1 << 16;

    @Override
    public String name() {
        return isStandardInput() ? "standard input" : path.toString();
    }

    @Override
    public void read(Context context, Consumer<Table> tables) {
        boolean isFile = !isStandardInput() && Files.isRegularFile(path);
        try (InputStream raw = open()) {
            if (isFile && Magic.of(raw) == Magic.PARQUET) {
                Parquet.read(path, context, tables);
                return;
            }
            try (var task = context.progress().bytes("Reading", isFile ? Files.size(path) : Progress.UNKNOWN)) {
                InputStream counted = BoundedInputStream.builder()
                        .setInputStream(raw)
                        .setAfterRead(bytes -> task.advance(Math.max(bytes, 0)))
                        .get();
                unpack(new BufferedInputStream(counted, BUFFER), context, tables);
            }
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            throw new BulkException(explain(e), e);
        }
    }

    private boolean isStandardInput() {
        return path.equals(STANDARD_INPUT);
    }

    /** The streams of {@link Files} seek, which a pipe cannot. */
    private InputStream open() throws IOException {
        return new BufferedInputStream(
                isStandardInput() ? CloseShieldInputStream.wrap(System.in) : new FileInputStream(path.toFile()));
    }

    private static void unpack(InputStream bytes, Context context, Consumer<Table> tables) throws IOException {
        Magic magic = Magic.of(bytes);
        try (InputStream unpacked = switch (magic) {
            case GZIP -> new BufferedInputStream(new GZIPInputStream(bytes, BUFFER), BUFFER);
            case ZSTD -> new BufferedInputStream(new ZstdStream(bytes), BUFFER);
            case PARQUET, OTHER -> bytes;
        }) {
            if (Magic.of(unpacked) == Magic.PARQUET) {
                // Parquet keeps its index at the end, so it cannot be read as it streams by.
                Path copy = context.folder().resolve("input.parquet");
                Files.copy(unpacked, copy);
                Parquet.read(copy, context, tables);
                Files.delete(copy);
                return;
            }
            Text text = Text.of(unpacked);
            if (JsonLines.fits(text)) {
                new JsonLines(text).read(tables);
            } else {
                new DelimitedText(text, context).read(tables);
            }
        }
    }

    private static String explain(Exception failure) {
        Throwable root = Throwables.getRootCause(failure);
        String reason = String.valueOf(root.getMessage());
        if (root instanceof EOFException) {
            return "it is truncated: the compressed data stops before its end";
        }
        if (root instanceof CsvParseException) {
            String where = failure.getCause() == null ? "" : failure.getMessage() + ": ";
            return "it is truncated, or a quote is out of place. " + where + Row.excerpt(reason);
        }
        return "it cannot be read: " + reason;
    }

    private enum Magic {
        GZIP,
        ZSTD,
        PARQUET,
        OTHER;

        /** Leaves the stream where it was. */
        static Magic of(InputStream bytes) throws IOException {
            bytes.mark(4);
            String start = new String(bytes.readNBytes(4), ISO_8859_1);
            bytes.reset();
            if (start.startsWith("\037\213")) {
                return GZIP;
            }
            return switch (start) {
                // The second is a frame of notes, with which parallel compressors begin.
                case "(\265/\375", "P*M\030" -> ZSTD;
                case "PAR1" -> PARQUET;
                default -> OTHER;
            };
        }
    }
}
