package dev.relation.bulk.read.source;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.read.table.Table;
import java.nio.file.Path;
import java.util.function.Consumer;

/** One input. */
public interface Source {
    /**
     * What a source reads with.
     *
     * @param folder a private place for temporary files
     */
    record Context(ReadOptions options, Progress progress, Path folder) {}

    /** What messages call it. It holds no secret. */
    String name();

    /**
     * Hands over its tables in turn: one, or more if the header changes on the way.
     *
     * @throws dev.relation.bulk.stage.BulkException unless all of it could be read
     */
    void read(Context context, Consumer<Table> tables);
}
