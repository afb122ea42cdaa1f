package dev.relation.bulk.read;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.source.FileSource;
import dev.relation.bulk.stage.BulkException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a user's paths stand for. */
public final class InputFiles {
    /** Hidden files, the markers and checksums of Spark and Hadoop, and the notes that come with a data set. */
    private static final Pattern NOT_DATA = Pattern.compile("(?i)[._].*|(readme|licen[cs]e)(\\..*)?");

    private InputFiles() {}

    /** A folder stands for the files at any depth in it, by name. Throws if a path leads to nothing to read. */
    public static List<Path> of(List<Path> paths, Progress progress) {
        var files = new ArrayList<Path>();
        for (Path path : paths) {
            int before = files.size();
            try {
                collect(path, files, progress);
            } catch (IOException | UncheckedIOException e) {
                throw new BulkException(path + " cannot be read: " + e, e);
            }
            if (files.size() == before) {
                throw new BulkException(path + " holds no file to import");
            }
        }
        return files;
    }

    private static void collect(Path path, List<Path> files, Progress progress) throws IOException {
        if (path.equals(FileSource.STANDARD_INPUT) || (Files.isReadable(path) && !Files.isDirectory(path))) {
            files.add(path);
            return;
        }
        if (!Files.isReadable(path)) {
            throw new BulkException(path + (Files.exists(path) ? " may not be read" : " does not exist"));
        }
        try (Stream<Path> listing = Files.list(path)) {
            for (Path entry : listing.sorted().toList()) {
                String name = String.valueOf(entry.getFileName());
                if (NOT_DATA.matcher(name).matches() || (Files.isRegularFile(entry) && RejectFile.isOne(entry))) {
                    progress.say(entry + ": passed over");
                } else {
                    collect(entry, files, progress);
                }
            }
        }
    }
}
