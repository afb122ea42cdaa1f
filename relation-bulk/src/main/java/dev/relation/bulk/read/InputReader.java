package dev.relation.bulk.read;

import com.google.common.collect.Iterators;
import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.source.Source;
import dev.relation.bulk.read.table.Layout;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.read.table.Row;
import dev.relation.bulk.read.table.Table;
import dev.relation.bulk.stage.BulkException;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads sources to their ends, and says how it read each. */
public final class InputReader {
    private static final int REJECTIONS_SHOWN = 10;

    private final ReadOptions options;
    private final RejectFile rejects;
    private final Progress progress;
    private final Consumer<String> layouts;
    private long rejected;

    public InputReader(ReadOptions options, RejectFile rejects, Progress progress) {
        this(options, rejects, progress, progress::say);
    }

    private InputReader(ReadOptions options, RejectFile rejects, Progress progress, Consumer<String> layouts) {
        this.options = options;
        this.rejects = rejects;
        this.progress = progress;
        this.layouts = layouts;
    }

    /** For an export that the user never sees, whose columns they have no need to check. */
    public static InputReader ofExport(Progress progress) {
        return new InputReader(ReadOptions.DEFAULTS, RejectFile.none(), progress, _ -> {});
    }

    /**
     * Hands over each fact as it comes, duplicates and self-loops too.
     *
     * @throws BulkException if a source cannot be read to its end, or what it means is in doubt
     */
    public void read(List<? extends Source> sources, Staging.Intake intake) {
        sources.forEach(source -> new Pass(source, intake).run());
    }

    public long rejected() {
        return rejected;
    }

    private final class Pass {
        private final Source source;
        private final Staging.Intake intake;
        private boolean hasRows;

        Pass(Source source, Staging.Intake intake) {
            this.source = source;
            this.intake = intake;
        }

        void run() {
            try {
                source.read(new Source.Context(options, progress, intake.folder()), this::read);
            } catch (BulkException e) {
                throw new BulkException(source.name() + ": " + e.getMessage(), e);
            }
            if (!hasRows) {
                progress.say(source.name() + ": no rows");
            }
        }

        private void read(Table table) {
            var sample = new ArrayList<Row>();
            if (!Iterators.addAll(sample, Iterators.limit(table.rows(), Table.SAMPLE_ROWS))) {
                return;
            }
            var layout = new Layout(table, sample, options);
            if (!hasRows) {
                layout.requireIds();
            }
            String from = hasRows ? ", from line " + sample.getFirst().line() : "";
            layouts.accept(source.name() + from + ": " + layout.describe());
            hasRows = true;
            sample.forEach(row -> take(layout, row));
            table.rows().forEachRemaining(row -> take(layout, row));
        }

        private void take(Layout layout, Row row) {
            Fact fact;
            try {
                fact = layout.factOf(row);
            } catch (IllegalArgumentException bad) {
                reject(row, String.valueOf(bad.getMessage()));
                return;
            }
            intake.add(fact);
            if (layout.bothWays() && fact.kind().isPair() && !fact.isSelfLoop()) {
                intake.add(fact.reversed());
            }
        }

        private void reject(Row row, String reason) {
            intake.countRejected();
            rejects.add(source.name(), row, reason);
            if (++rejected <= REJECTIONS_SHOWN) {
                progress.say(source.name() + ":" + row.line() + ": " + reason);
            }
        }
    }
}
