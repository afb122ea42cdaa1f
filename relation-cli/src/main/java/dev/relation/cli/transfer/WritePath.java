package dev.relation.cli.transfer;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Staging;
import dev.relation.cli.admin.AdminClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.json.JsonMapper;

/** Sends a batch at a time through the admin API, which sets the pace and keeps what users have decided there. */
final class WritePath {
    private static final int BATCH = 5_000;

    /** What forbids a follow goes before the follows, and a follow before a request that it makes needless. */
    private static final List<Kind> ORDER =
            List.of(Kind.ERASED, Kind.PRIVATE, Kind.BLOCK, Kind.FOLLOW, Kind.REQUEST, Kind.MUTE);

    private final AdminClient service;
    private final Progress progress;
    private final List<Fact> batch = new ArrayList<>(BATCH);
    private Imported total = Imported.NONE;

    WritePath(AdminClient service, Progress progress) {
        this.service = service;
        this.progress = progress;
    }

    /** Sends all that is staged but those kinds, and finishes. Sending it again is safe. */
    Imported send(Staging staging, Set<Kind> except) {
        List<Kind> kinds = ORDER.stream().filter(kind -> !except.contains(kind)).toList();
        try (var task = progress.rows(
                "Sending", kinds.stream().mapToLong(staging.counts()::kept).sum())) {
            for (Kind kind : kinds) {
                staging.forEach(kind, fact -> {
                    add(fact);
                    task.advance(1);
                });
            }
        }
        return finish();
    }

    void add(Fact fact) {
        if (batch.size() == BATCH || (!batch.isEmpty() && batch.getFirst().kind() != fact.kind())) {
            flush();
        }
        batch.add(fact);
    }

    /** Returns once lists and counts show all that was added. */
    Imported finish() {
        if (!batch.isEmpty()) {
            flush();
        }
        service.sync("follower", () -> progress.say("Waiting for the follower table"));
        return total;
    }

    /** Waits unless Neo4j is down. One that has just been started counts as down for a moment, but is worth the wait. */
    void awaitGraph(boolean justStarted) {
        if (justStarted || service.isUp("neo4j")) {
            service.sync("neo4j", () -> progress.say("Waiting for Neo4j"));
        }
    }

    private void flush() {
        total = total.plus(JsonMapper.shared().treeToValue(service.importBatch(ImportBody.of(batch)), Imported.class));
        batch.clear();
    }
}
