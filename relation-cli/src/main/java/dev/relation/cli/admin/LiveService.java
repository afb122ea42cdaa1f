package dev.relation.cli.admin;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Staging;
import java.util.ArrayList;
import java.util.List;

/** Sends a batch at a time through the admin API, which sets the pace and keeps what users have decided there. */
final class LiveService implements Destination {
    static final int BATCH = 5_000;

    /** What forbids a follow goes before the follows, and a follow before a request that it makes needless. */
    private static final List<Kind> ORDER =
            List.of(Kind.ERASED, Kind.PRIVATE, Kind.BLOCK, Kind.FOLLOW, Kind.REQUEST, Kind.MUTE);

    private final AdminClient service;
    private final Progress progress;
    private final List<Fact> batch = new ArrayList<>(BATCH);
    private Imported total = Imported.NONE;

    LiveService(AdminClient service, Progress progress) {
        this.service = service;
        this.progress = progress;
    }

    @Override
    public Imported load(Staging staging) {
        total = Imported.NONE;
        batch.clear();
        try (var task = progress.rows("Sending", staging.counts().kept())) {
            for (Kind kind : ORDER) {
                staging.forEach(kind, fact -> {
                    batch.add(fact);
                    if (batch.size() == BATCH) {
                        flush(kind, task);
                    }
                });
                flush(kind, task);
            }
        }
        return total;
    }

    private void flush(Kind kind, Progress.Task task) {
        if (!batch.isEmpty()) {
            total = total.plus(service.importFacts(kind, batch));
            task.advance(batch.size());
            batch.clear();
        }
    }
}
