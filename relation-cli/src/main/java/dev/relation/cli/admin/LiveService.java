package dev.relation.cli.admin;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Sends a batch at a time through the admin API, which sets the pace and keeps what users have decided there. */
final class LiveService {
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

    /** Sends all that is staged but those kinds, and returns once it is served. Sending it again is safe. */
    Imported load(Staging staging, Set<Kind> except) {
        List<Kind> kinds = ORDER.stream().filter(kind -> !except.contains(kind)).toList();
        total = Imported.NONE;
        batch.clear();
        try (var task = progress.rows(
                "Sending", kinds.stream().mapToLong(staging.counts()::kept).sum())) {
            for (Kind kind : kinds) {
                staging.forEach(kind, fact -> {
                    batch.add(fact);
                    if (batch.size() == BATCH) {
                        flush(kind, task);
                    }
                });
                flush(kind, task);
            }
        }
        service.sync("follower", () -> progress.say("Waiting for the follower table"));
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
