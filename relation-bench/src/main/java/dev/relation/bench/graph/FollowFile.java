package dev.relation.bench.graph;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.InputFiles;
import dev.relation.bulk.read.InputReader;
import dev.relation.bulk.read.RejectFile;
import dev.relation.bulk.read.source.FileSource;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.stage.FollowIntake;
import dev.relation.bulk.stage.Scratch;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;

/** Reads a graph that the user brings, as an import would. */
public final class FollowFile {
    private static final ReadOptions EVERY_ROW =
            new ReadOptions(List.of(), null, null, null, ZoneOffset.UTC, null, false, true);

    private FollowFile() {}

    /** Repeats and self-loops are handed over too. Bad rows are reported and left out. */
    public static void read(Path file, FollowIntake.Sink follows) {
        var progress = new Progress(new PrintWriter(System.err, true, System.err.charset()), false);
        List<FileSource> sources = InputFiles.of(List.of(file), progress).stream()
                .map(FileSource::new)
                .toList();
        try (var scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")))) {
            new InputReader(EVERY_ROW, RejectFile.none(), progress)
                    .read(sources, new FollowIntake(scratch.folder(), follows));
        }
    }
}
