package dev.relation.core.reconcile;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.Counter;
import dev.relation.core.write.EdgeWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares the copies with the truth and makes them equal to it, while writes go on. */
public final class Reconciler {
    private static final Logger log = LoggerFactory.getLogger(Reconciler.class);
    private static final Duration LANE_PATIENCE = Duration.ofSeconds(30);

    private record Step(Audit<?> audit, Copy fedBy, Set<Long> users) {}

    private final SlotMap slots;
    private final Tables tables;
    private final @Nullable Graph graph;
    private final Counter counter;
    private final Audit<?> cacheAudit;
    private final List<Outlet> outlets;
    private final EdgeWriter writer;
    private final Barrier barrier;
    private final Runnable afterRepair;
    private final History history;

    public Reconciler(
            SlotMap slots,
            Tables tables,
            @Nullable Graph graph,
            Counter counter,
            Audit<?> cacheAudit,
            List<Outlet> outlets,
            EdgeWriter writer,
            Barrier barrier,
            History history,
            Runnable afterRepair) {
        this.slots = slots;
        this.tables = tables;
        this.graph = graph;
        this.counter = counter;
        this.cacheAudit = cacheAudit;
        this.outlets = outlets;
        this.writer = writer;
        this.barrier = barrier;
        this.history = history;
        this.afterRepair = afterRepair;
    }

    /**
     * Compares everything, or what concerns one user. While others may need the stores, it rests as long as it works.
     *
     * @param isAlone whether this is the only instance
     */
    public List<Findings> verify(OptionalLong user, boolean repair, boolean isAlone) {
        return inspect(user, repair, () -> isAlone && writer.isIdle() ? 0 : 1);
    }

    /** Repairs everything, at a pace that users do not notice. */
    public void selfRepair() {
        inspect(OptionalLong.empty(), true, () -> 9).stream()
                .filter(findings -> findings.differences() > 0)
                .forEach(findings -> log.warn("Repaired damage: {}", findings));
    }

    /** Each copy comes after those that it is made from, so that their repair does not undo its own. */
    private List<Findings> inspect(OptionalLong user, boolean repair, IntSupplier restFactor) {
        Set<Long> asked = user.stream().boxed().collect(toSet());
        // The mirror counts a mended row as a change, which makes the count of its owner wrong, whoever that is.
        Set<Long> affected = new HashSet<>(asked);
        Consumer<Pair> widen = pair -> user.ifPresent(_ -> affected.add(pair.to()));
        EdgeTable truth = tables.table(Side.OUT, slots.shards());
        EdgeTable follower = tables.table(Side.IN, slots.shards());

        List<Step> steps = new ArrayList<>();
        steps.add(new Step(
                new EdgeAudit(Copy.FOLLOWER.label(), truth, follower, this::pairsOf, writer, widen),
                Copy.FOLLOWER,
                asked));
        counter.audits(slots.shards()).forEach(audit -> steps.add(new Step(audit, Copy.FOLLOWER, affected)));
        steps.add(new Step(cacheAudit, Copy.REDIS, affected));
        if (graph != null) {
            steps.add(new Step(
                    new EdgeAudit(Copy.NEO4J.label(), truth, graph, this::pairsOf, writer, _ -> {}),
                    Copy.NEO4J,
                    asked));
        }

        outlets.forEach(outlet -> outlet.audit().ifPresent(audit -> steps.add(new Step(audit, outlet.copy(), asked))));

        Map<String, Findings> byCopy = new LinkedHashMap<>();
        for (Step step : steps) {
            Findings findings = inspect(step, repair, restFactor);
            history.add(findings);
            byCopy.merge(findings.copy(), findings, Findings::plus);
            if (findings.repaired() > 0) {
                afterRepair.run();
            }
        }
        return List.copyOf(byCopy.values());
    }

    private Findings inspect(Step step, boolean repair, IntSupplier restFactor) {
        Runnable catchUp = () -> barrier.await(Set.of(step.fedBy()), LANE_PATIENCE);
        try {
            return new Inspection<>(step.audit(), catchUp, repair, restFactor).run(step.users());
        } catch (RefusedException e) {
            if (!step.fedBy().isOutlet()) {
                throw e;
            }
            return Findings.unchecked(step.audit().copy(), e.getMessage());
        }
    }

    /** No one table names all edges to a user if it is damaged, so Neo4j adds those that MySQL does not list. */
    private Stream<List<Pair>> pairsOf(long user) {
        Stream<List<Pair>> inMySql = Stream.of(Side.values()).flatMap(side -> tables.pairsOf(user, side));
        Graph graph = this.graph;
        if (graph == null) {
            return inMySql;
        }
        Stream<List<Pair>> onlyInGraph = Stream.of(ListKind.values()).flatMap(kind -> {
            EdgeTable table = tables.table(kind.side(), slots.shards());
            return Page.walk(request -> graph.page(user, kind, request).orElseThrow())
                    .map(page -> {
                        List<Pair> pairs =
                                Lists.transform(page.items(), entry -> Pair.of(user, kind.side(), entry.userId()));
                        Set<Pair> listed = table.find(pairs).keySet();
                        return pairs.stream()
                                .filter(pair -> !listed.contains(pair))
                                .toList();
                    });
        });
        return Stream.concat(inMySql, onlyInGraph).filter(pairs -> !pairs.isEmpty());
    }
}
