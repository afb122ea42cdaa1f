package dev.relation.bulk.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.source.FileSource;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Staging;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** What reading gave, in its order, and what it told the user. */
record Outcome(List<Fact> facts, long rejected, String said) {
    static Outcome of(Path folder, String text) throws IOException {
        return of(folder, text, ReadOptions.DEFAULTS);
    }

    static Outcome of(Path folder, String text, ReadOptions options) throws IOException {
        return of(folder, text.getBytes(UTF_8), options);
    }

    static Outcome of(Path folder, byte[] bytes, ReadOptions options) throws IOException {
        return of(folder, Files.write(folder.resolve("edges"), bytes), options, RejectFile.none());
    }

    static Outcome of(Path temporary, Path input, ReadOptions options, RejectFile rejects) {
        var said = new StringWriter();
        var progress = new Progress(new PrintWriter(said), false);
        List<FileSource> sources = InputFiles.of(List.of(input), progress).stream()
                .map(FileSource::new)
                .toList();
        var facts = new ArrayList<Fact>();
        var reader = new InputReader(options, rejects, progress);
        try (rejects) {
            reader.read(sources, new Staging.Intake() {
                @Override
                public void add(Fact fact) {
                    facts.add(fact);
                }

                @Override
                public void countRejected() {}

                @Override
                public Path folder() {
                    return temporary;
                }
            });
        }
        return new Outcome(facts, reader.rejected(), said.toString());
    }

    static ReadOptions columns(String... columns) {
        return new ReadOptions(List.of(columns), null, null, null, ZoneOffset.UTC, null, false, false);
    }

    static ReadOptions kind(Kind kind) {
        return new ReadOptions(List.of(), null, null, kind, ZoneOffset.UTC, null, false, false);
    }
}
