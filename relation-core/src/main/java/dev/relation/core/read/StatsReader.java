package dev.relation.core.read;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Stats;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Adds up the shards' totals. For a shard that is down it takes the last that it saw. */
public final class StatsReader {
    /** What a shard's totals were, and how far it had come when it was asked. */
    private record Totals(Stats stats, Layout layout, Progress progress, long askedAt) {}

    private final SlotMap slots;
    private final Counter counter;
    private final Freshness freshness;
    private final Map<Integer, Totals> last = new ConcurrentHashMap<>();

    public StatsReader(SlotMap slots, Counter counter, Freshness freshness) {
        this.slots = slots;
        this.counter = counter;
        this.freshness = freshness;
    }

    /** Call this now and then, so that there are recent totals to fall back on. */
    @CanIgnoreReturnValue
    public Answer<Stats> read(Token token) {
        Layout layout = slots.layout();
        List<Totals> parts = layout.owners().stream()
                .map(shard -> totals(shard, layout, token))
                .toList();
        if (!layout.hasSameOwners(slots.layout())) {
            // The users who moved meanwhile may have been counted twice, or not at all.
            return read(token);
        }
        long asOf = parts.stream()
                .mapToLong(part -> Math.min(part.progress().asOf(), part.askedAt()))
                .min()
                .orElseThrow();
        return new Answer<>(
                parts.stream().map(Totals::stats).reduce(Stats.ZERO, Stats::plus), Source.MYSQL, freshness.label(asOf));
    }

    private Totals totals(int shard, Layout layout, Token token) {
        try {
            Progress progress = freshness.require(Source.MYSQL, List.of(new Read.Part(shard, Side.IN)), token);
            long now = System.currentTimeMillis();
            var totals = new Totals(counter.totals(shard), layout, progress, now);
            last.put(shard, totals);
            return totals;
        } catch (RefusedException e) {
            return Optional.ofNullable(last.get(shard))
                    .filter(totals -> totals.layout().hasSameOwners(layout)
                            && totals.progress().covers(token))
                    .orElseThrow(() -> e);
        }
    }
}
