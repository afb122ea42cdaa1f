package dev.relation.core.write;

import dev.relation.core.edge.Pair;
import dev.relation.core.guard.Batcher;
import dev.relation.core.guard.Batchers;
import dev.relation.core.guard.Futures;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Reads what decisions rest on, never from a copy. Concurrent lookups on a shard share a query. */
public final class Standings implements AutoCloseable {

    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final SlotMap slots;
    private final Batchers<Pair, Standing> batchers;

    public Standings(SlotMap slots, Truth truth) {
        this.slots = slots;
        batchers = new Batchers<>(shard -> Batcher.ofReads(Layout.nameOf(shard) + " lookup", truth::standings));
    }

    /** The standing of {@code pair.from()} towards {@code pair.to()}. */
    public Standing of(Pair pair) {
        return of(pair, PATIENCE);
    }

    Standing of(Pair pair, Duration patience) {
        CompletableFuture<Standing> standing = batchers.submit(slots.shardOf(pair.from()), pair);
        try {
            return Futures.await(standing, patience, "A lookup");
        } finally {
            standing.cancel(false);
        }
    }

    @Override
    public void close() {
        batchers.close();
    }
}
