package dev.relation.core.read;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.count.Counter;
import dev.relation.core.count.Stats;
import dev.relation.core.edge.Side;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Adds up the shards' totals. For a shard that is down it takes the last that it saw. */
public final class StatsReader {
    private final SlotMap slots;
    private final Counter counter;
    private final Freshness freshness;
    private final Map<Integer, Loaded<Stats>> last = new ConcurrentHashMap<>();

    public StatsReader(SlotMap slots, Counter counter, Freshness freshness) {
        this.slots = slots;
        this.counter = counter;
        this.freshness = freshness;
    }

    /** Call this now and then, so that there are recent totals to fall back on. */
    @CanIgnoreReturnValue
    public Answer<Stats> read(Token token) {
        List<Answer<Stats>> parts = slots.shards().stream()
                .map(shard -> totals(shard, token))
                .map(loaded -> new Answer<>(loaded.answer().value(), Source.MYSQL, freshness.label(loaded.asOf())))
                .toList();
        return Answer.of(parts.stream().map(Answer::value).reduce(Stats.ZERO, Stats::plus), parts);
    }

    private Loaded<Stats> totals(int shard, Token token) {
        try {
            Progress progress = freshness.require(Source.MYSQL, List.of(new Read.Part(shard, Side.IN)), token);
            long now = System.currentTimeMillis();
            var loaded = new Loaded<>(Answer.of(counter.totals(shard), List.of()), progress, now);
            last.put(shard, loaded);
            return loaded;
        } catch (RefusedException e) {
            return Optional.ofNullable(last.get(shard))
                    .filter(loaded -> loaded.progress().covers(token))
                    .orElseThrow(() -> e);
        }
    }
}
