package dev.relation.core.read;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import dev.relation.core.store.Store;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;

/** Gets a read answered by the stores, failing over from one to the next. */
public final class Router {
    /** How long Neo4j has while another store could answer instead. */
    private static final Duration GRAPH_PATIENCE = Duration.ofMillis(250);

    /** Enough to keep the standby's plans and pages warm. */
    private static final int GRAPH_READS_PER_SECOND = 5;

    private static final Duration LAST_PATIENCE = Duration.ofSeconds(5);

    private final SlotMap slots;
    private final Freshness freshness;
    private final Map<Source, Store> stores;
    private final Set<Source> uncached;
    private final Duration graphPatience;
    private final Bucket deepPages;
    private final Bucket graphReads = perSecond(GRAPH_READS_PER_SECOND);

    /** Deep pages are those that lie past what Redis keeps of a list. */
    public Router(SlotMap slots, Freshness freshness, List<Store> stores, int deepPagesPerSecond) {
        this(slots, freshness, stores, deepPagesPerSecond, GRAPH_PATIENCE);
    }

    Router(SlotMap slots, Freshness freshness, List<Store> stores, int deepPagesPerSecond, Duration graphPatience) {
        this.graphPatience = graphPatience;
        this.slots = slots;
        this.freshness = freshness;
        this.stores = Maps.uniqueIndex(stores, Store::source);
        uncached = Sets.difference(this.stores.keySet(), Set.of(Source.REDIS)).immutableCopy();
        deepPages = perSecond(deepPagesPerSecond);
    }

    private static Bucket perSecond(int rate) {
        return Bucket.builder()
                .addLimit(limit -> limit.capacity(rate).refillGreedy(rate, Duration.ofSeconds(1)))
                .build();
    }

    <T> Loaded<T> load(Read<T> read, Demand demand) {
        var choice = new Choice(freshness, read.parts(slots), demand, read.isCached() ? stores.keySet() : uncached);
        RefusedException failure = null;
        CompletableFuture<Optional<Loaded<T>>> graph = null;
        while (true) {
            Choice.Candidate candidate = (graph == null ? choice.next() : choice.nextAtOnce()).orElse(null);
            if (candidate == null) {
                break;
            }
            try {
                Optional<Loaded<T>> loaded;
                if (candidate.source() == Source.NEO4J && choice.hasLeft(Source.MYSQL)) {
                    graph = Futures.start(() -> ask(read, candidate));
                    loaded = Futures.await(graph, graphPatience, "Neo4j");
                } else {
                    loaded = ask(read, candidate);
                }
                if (loaded.isPresent()) {
                    return loaded.get();
                }
                admitDeepPage();
            } catch (RefusedException e) {
                if (!e.isUnavailable()) {
                    throw e;
                }
                choice.failed(candidate.source());
                failure = e;
            }
        }
        if (graph != null && !graph.isCompletedExceptionally()) {
            return Futures.await(graph, LAST_PATIENCE, "Neo4j").orElseThrow();
        }
        if (graph != null && choice.hasLeft(Source.MYSQL)) {
            return loadFrom(Source.MYSQL, read, demand.required());
        }
        throw failure != null ? failure : RefusedException.unavailable("No store has caught up");
    }

    /** Where {@link #load} would end for each shard, given which stores are up for it. No store is asked. */
    public List<Route> routes(BiPredicate<Source, Integer> isUp) {
        return slots.layout().owners().stream()
                .map(shard -> new Route(
                        shard,
                        firstUp(new Read.Part(shard, Side.OUT), isUp),
                        firstUp(new Read.Part(shard, Side.IN), isUp)))
                .toList();
    }

    private Optional<Source> firstUp(Read.Part part, BiPredicate<Source, Integer> isUp) {
        var choice = new Choice(freshness, List.of(part), new Demand(Token.NONE, Token.NONE), stores.keySet());
        while (true) {
            Optional<Source> store = choice.nextAtOnce().map(Choice.Candidate::source);
            if (store.isEmpty() || isUp.test(store.get(), part.shard())) {
                return store;
            }
            choice.failed(store.get());
        }
    }

    /** Whether Redis is out, so that Neo4j stands in for it. */
    boolean lacksRedis(List<Read.Part> parts) {
        return !freshness.isFresh(Source.REDIS, parts);
    }

    /** Takes one of the few reads that Neo4j gets although memory could load the answer, at a fiftieth of the cost. */
    boolean claimsGraph(List<Read.Part> parts) {
        return freshness.isFresh(Source.NEO4J, parts) && graphReads.tryConsume(1);
    }

    /** Neo4j's answer, if it is fresh and prompt. */
    <T> Optional<Loaded<T>> tryGraph(Read<T> read, Demand demand) {
        try {
            return new Choice(freshness, read.parts(slots), demand, EnumSet.of(Source.NEO4J))
                    .nextAtOnce()
                    .filter(graph -> graph.isFresh() && graph.showsWanted())
                    .flatMap(graph -> Futures.await(Futures.start(() -> ask(read, graph)), graphPatience, "Neo4j"));
        } catch (RefusedException e) {
            return Optional.empty();
        }
    }

    /** One store's answer, however stale. MySQL answers for what Redis does not keep. */
    <T> Loaded<T> loadFrom(Source store, Read<T> read, Token token) {
        if (!stores.containsKey(store)) {
            throw RefusedException.invalid("Relation-Source", "names a store that is switched off");
        }
        Progress progress = freshness.require(store, read.parts(slots), token);
        return ask(read, new Choice.Candidate(store, progress, true, true))
                .orElseGet(() -> loadFrom(Source.MYSQL, read, token));
    }

    private <T> Optional<Loaded<T>> ask(Read<T> read, Choice.Candidate candidate) {
        long startedAt = System.currentTimeMillis();
        Source source = candidate.source();
        return read.from(Objects.requireNonNull(stores.get(source))).map(value -> {
            long asOf = Math.min(candidate.progress().asOf(), startedAt);
            OptionalLong staleMs = candidate.showsWanted()
                    ? freshness.label(asOf)
                    : OptionalLong.of(System.currentTimeMillis() - asOf);
            Progress progress = source == Source.MYSQL ? asKept(read, candidate.progress()) : candidate.progress();
            return new Loaded<>(new Answer<>(value, source, staleMs), progress, startedAt);
        });
    }

    /** The truth holds every write when it is asked, but its answer must not later pass for holding any. */
    private Progress asKept(Read<?> read, Progress progress) {
        List<Mark> marks = new ArrayList<>(progress.marks());
        read.parts(slots).forEach(part -> marks.add(new Mark(part.shard(), GtidSet.EMPTY, Long.MAX_VALUE)));
        return new Progress(marks);
    }

    private void admitDeepPage() {
        if (!deepPages.tryConsume(1)) {
            throw RefusedException.rateLimited("Too many pages this deep in a list", Duration.ofSeconds(1));
        }
    }
}
