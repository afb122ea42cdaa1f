package dev.relation.core.read;

import dev.relation.core.consistency.Progress;
import dev.relation.core.store.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Picks the stores to ask for one read, best first. */
final class Choice {
    private static final List<Source> USUAL = List.of(Source.REDIS, Source.MYSQL, Source.NEO4J);
    private static final List<Source> STANDBY = List.of(Source.NEO4J, Source.MYSQL, Source.REDIS);

    /** @param showsWanted whether its answer would show the recent writes of the users read */
    record Candidate(Source source, Progress progress, boolean isFresh, boolean showsWanted) {}

    private final Freshness freshness;
    private final List<Read.Part> parts;
    private final Demand demand;
    private final Set<Source> left;
    private boolean redisFailed;
    private boolean waited;

    Choice(Freshness freshness, List<Read.Part> parts, Demand demand, Set<Source> stores) {
        this.freshness = freshness;
        this.parts = parts;
        this.demand = demand;
        left = EnumSet.copyOf(stores);
    }

    /** The best store not yet given that holds the required writes. If none does, waits for one. */
    Optional<Candidate> next() {
        Optional<Candidate> best = nextAtOnce();
        if (best.isEmpty() && !left.isEmpty()) {
            freshness.await(
                    Freshness.TOKEN_PATIENCE,
                    () -> left.stream().anyMatch(store -> freshness.covers(store, parts, demand.required())));
            return nextAtOnce();
        }
        return best;
    }

    /** As {@link #next()}, with only a brief wait for a fresh store that is just behind the writes. */
    Optional<Candidate> nextAtOnce() {
        List<Candidate> ranked = ranked();
        if (!waited && !ranked.isEmpty() && !ranked.getFirst().progress().covers(demand.wanted())) {
            waited = true;
            Source first = ranked.getFirst().source();
            freshness.await(Freshness.BRIEF, () -> freshness.covers(first, parts, demand.wanted()));
            ranked = ranked();
        }
        Optional<Candidate> best = ranked.stream()
                .filter(candidate -> candidate.progress().covers(demand.required()))
                .min(Comparator.comparing(candidate -> !candidate.showsWanted()));
        best.ifPresent(candidate -> left.remove(candidate.source()));
        return best;
    }

    void failed(Source store) {
        redisFailed |= store == Source.REDIS;
    }

    boolean hasLeft(Source store) {
        return left.contains(store);
    }

    /** Fresh stores first, and among equals the cheapest, except that Neo4j stands in for a Redis that is out. */
    private List<Candidate> ranked() {
        Map<Source, Progress> progress = new EnumMap<>(Source.class);
        long newest = 0;
        for (Source store : left) {
            Progress found = freshness.of(store, parts).orElse(null);
            if (found != null) {
                progress.put(store, found);
                newest = Math.max(newest, found.asOf());
            }
        }
        long bound = System.currentTimeMillis() - freshness.maxStaleness();
        // With a shard down every store is stale, and Redis should still bear the load.
        long acceptable = newest >= bound ? bound : newest - freshness.maxStaleness();
        Progress redis = progress.get(Source.REDIS);
        boolean redisIsOut =
                redisFailed || (left.contains(Source.REDIS) && (redis == null || redis.asOf() < acceptable));
        List<Candidate> ranked = new ArrayList<>();
        for (Source store : redisIsOut ? STANDBY : USUAL) {
            Progress found = progress.get(store);
            if (found != null) {
                // A user's own writes are in the truth at once, whatever the mirror lacks.
                boolean showsWanted = store == Source.MYSQL || found.covers(demand.wanted());
                ranked.add(new Candidate(store, found, found.asOf() >= bound, showsWanted));
            }
        }
        ranked.sort(Comparator.comparing(candidate -> candidate.progress().asOf() < acceptable));
        return ranked;
    }
}
