package dev.relation.bulk.stage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.duckdb.DuckDBDriver;

/** Opens embedded databases that download nothing, stream their results, and spill what exceeds their memory. */
public final class DuckDb {
    /** Each thread needs memory of its own to sort and group, so too many of them cannot share the limit. */
    private static final int MEGABYTES_PER_THREAD = 250;

    private static final Pattern UNPACKED_LIBRARY = Pattern.compile("/.*/libduckdb_java\\d+\\.so$");

    private DuckDb() {}

    /** Rows come in no particular order unless a query asks for one. */
    public static Connection open(Path spillFolder, int megabytes) throws SQLException {
        int threads = Math.clamp(
                megabytes / MEGABYTES_PER_THREAD, 1, Runtime.getRuntime().availableProcessors());
        var settings = new Properties();
        settings.setProperty("memory_limit", megabytes + "MB");
        settings.setProperty("threads", Integer.toString(threads));
        settings.setProperty("temp_directory", spillFolder.toString());
        settings.setProperty("preserve_insertion_order", "false");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        try {
            Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
            unlinkLibrary();
            return connection;
        } catch (LinkageError e) {
            throw new BulkException(
                    "DuckDB does not load on this machine: " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    /** DuckDB takes a path to read for a pattern, in which a bracketed character stands for itself. */
    public static String fileToRead(Path file) {
        return literal(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The driver unpacks 70 MB of code and deletes it on exit, which a killed process never reaches. */
    private static void unlinkLibrary() {
        try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), ISO_8859_1)) {
            mappings.flatMap(mapping -> UNPACKED_LIBRARY.matcher(mapping).results())
                    .forEach(library -> FileUtils.deleteQuietly(new File(library.group())));
        } catch (IOException notLinux) {
            // The driver's own deletion remains.
        }
    }
}
