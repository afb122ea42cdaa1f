package dev.relation.core.read;

import dev.relation.core.consistency.Progress;
import dev.relation.core.read.memory.Memory;
import dev.relation.core.read.memory.Visit;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Answers from this instance's memory, while its lanes are fresh and hold the writes that a read should show. */
public final class MemoryRoute {
    private final SlotMap slots;
    private final Freshness freshness;
    private final Memory memory;
    private final Router router;

    public MemoryRoute(SlotMap slots, Freshness freshness, Memory memory, Router router) {
        this.slots = slots;
        this.freshness = freshness;
        this.memory = memory;
        this.router = router;
    }

    /** Nothing, if the stores are to be asked instead. */
    <T> Optional<Answer<T>> answer(Read<T> read, Demand demand) {
        if (!read.isCached()) {
            return Optional.empty();
        }
        List<Read.Part> parts = read.parts(slots);
        Progress progress =
                freshness.of(Source.LOCAL, parts).filter(freshness::isFresh).orElse(null);
        if (progress == null) {
            return Optional.empty();
        }
        if (!progress.covers(demand.wanted())
                && !freshness.await(Freshness.BRIEF, () -> freshness.covers(Source.LOCAL, parts, demand.wanted()))) {
            return Optional.empty();
        }
        Visit visit = memory.visit(() -> !(goesToGraph(read, parts) && router.claimsGraph(parts)));
        try {
            return read.from(visit)
                    .filter(_ -> visit.source() == Source.LOCAL || freshness.isFresh(progress))
                    .map(value -> new Answer<>(value, visit.source(), OptionalLong.empty()));
        } catch (RefusedException e) {
            return Optional.empty();
        }
    }

    private boolean goesToGraph(Read<?> read, List<Read.Part> parts) {
        return read instanceof Read.OfIntersection || router.lacksRedis(parts);
    }
}
