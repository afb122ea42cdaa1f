package dev.relation.cli.transfer;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.SortedGraph;
import dev.relation.bulk.stage.Staging;
import dev.relation.cli.admin.AdminClient;
import dev.relation.stack.Stack;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/** Fills an empty service with the follows and private accounts in one load. The other kinds follow as usual. */
final class Load {
    /** Fewer go through the write path sooner than the tables are made and swapped. */
    private static final int MIN_FOLLOWS = 2_000;

    /** Fewer go over Bolt sooner than Neo4j is built and restarted. */
    private static final int MIN_FOLLOWS_OFFLINE = 100_000;

    /** Neo4j waits for the offline importer as if that were this slow, and a minute more. */
    private static final int SLOWEST_FOLLOWS_PER_SECOND = 30_000;

    private final AdminClient service;
    private final Optional<Stack> local;
    private final WritePath writePath;
    private final Progress progress;
    private CompletableFuture<?> sending = CompletableFuture.completedFuture(true);
    private boolean restartedGraph;

    /** {@code local} is the stack that runs the service, if it is this machine's. */
    Load(AdminClient service, Optional<Stack> local, Progress progress) {
        this.service = service;
        this.local = local;
        this.writePath = new WritePath(service, progress);
        this.progress = progress;
    }

    /** Goes through the write path if the input is small or the service cannot be filled. */
    Imported run(Staging staging) {
        if (staging.counts().kept(Kind.FOLLOW) < MIN_FOLLOWS) {
            return writePath.send(staging, Set.of());
        }
        local.ifPresent(Stack::settleGraph);
        Imported imported = fill(staging).orElseGet(() -> writePath.send(staging, Set.of()));
        writePath.awaitGraph(restartedGraph);
        return imported;
    }

    private Optional<Imported> fill(Staging staging) {
        JsonNode begun = service.beginLoad();
        if (isDeclined(begun)) {
            return Optional.empty();
        }
        long load = begun.path("load").asLong();
        var graph = new SortedGraph(staging);
        send(load, graph);

        Optional<Stack> offline =
                local.filter(stack -> stack.plan().shape().graph() && graph.follows() >= MIN_FOLLOWS_OFFLINE);
        long patience = offline.isPresent() ? 60 + graph.follows() / SLOWEST_FOLLOWS_PER_SECOND : 0;
        progress.say("Building MySQL's indexes");
        JsonNode finished =
                service.finishLoad(load, Math.min(patience, Duration.ofDays(1).toSeconds()));
        if (isDeclined(finished)) {
            return Optional.empty();
        }
        long loaded = graph.follows() + graph.privateUsers();
        long offered = staging.counts().kept(Kind.FOLLOW) + staging.counts().kept(Kind.PRIVATE);
        Imported rest = writePath.send(staging, Set.of(Kind.FOLLOW, Kind.PRIVATE));
        progress.say("Follows, lists and counts are served");

        offline.ifPresent(stack -> stack.importGraph(
                staging.folder(),
                graph.writeForNeo4j(finished.path("positions")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList())));
        restartedGraph = offline.isPresent();
        return Optional.of(new Imported(loaded, 0, 0, offered - loaded).plus(rest));
    }

    /** One chunk is under way while the next is read, and no more, so that rows arrive in the order of their keys. */
    private void send(long load, SortedGraph graph) {
        try (var task = progress.rows("Loading", graph.rows());
                var sender = Executors.newVirtualThreadPerTaskExecutor()) {
            for (SortedGraph.Part part : SortedGraph.Part.values()) {
                graph.read(part, (bytes, rows) -> {
                    awaitSent();
                    sending = CompletableFuture.runAsync(
                            () -> {
                                service.addToLoad(load, part.name(), bytes);
                                task.advance(rows);
                            },
                            sender);
                });
            }
            awaitSent();
        }
    }

    private void awaitSent() {
        try {
            sending.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private boolean isDeclined(JsonNode answer) {
        if (answer.hasNonNull("obstacle")) {
            progress.say("Importing through the write path, since "
                    + answer.path("obstacle").asString());
        }
        return answer.hasNonNull("obstacle");
    }
}
