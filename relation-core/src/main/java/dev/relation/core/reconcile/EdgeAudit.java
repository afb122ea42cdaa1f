package dev.relation.core.reconcile;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the follower table or Neo4j with {@code following}, pair by pair. */
final class EdgeAudit implements Audit<Pair> {
    /** 8 MB. A write during the scans makes suspects of all pairs in its bucket. */
    private static final int BUCKETS = 1 << 20;

    private final String name;
    private final EdgeTable truth;
    private final EdgeTable copy;
    private final LongFunction<Stream<List<Pair>>> pairsOfUser;
    private final EdgeWriter writer;
    private final Consumer<Pair> onRepair;
    private @Nullable Sieve sieve;

    EdgeAudit(
            String name,
            EdgeTable truth,
            EdgeTable copy,
            LongFunction<Stream<List<Pair>>> pairsOfUser,
            EdgeWriter writer,
            Consumer<Pair> onRepair) {
        this.name = name;
        this.truth = truth;
        this.copy = copy;
        this.pairsOfUser = pairsOfUser;
        this.writer = writer;
        this.onRepair = onRepair;
    }

    @Override
    public String copy() {
        return name;
    }

    @Override
    public Stream<List<Pair>> keys() {
        sieve = new Sieve(truth, copy, _ -> true, false, BUCKETS);
        return sieve.suspects().map(edges -> Lists.transform(edges, Edge::pair));
    }

    @Override
    public long cleared() {
        return sieve == null ? 0 : sieve.cleared();
    }

    @Override
    public Stream<List<Pair>> keysOf(long user) {
        return pairsOfUser.apply(user);
    }

    @Override
    public Map<Pair, Long> differing(List<Pair> pairs) {
        Map<Pair, Edge> copied = copy.find(pairs);
        Map<Pair, Edge> actual = truth.find(pairs);
        Map<Pair, Long> differing = new LinkedHashMap<>();
        for (Pair pair : pairs) {
            Edge absent = Edge.absent(pair);
            Edge edge = actual.getOrDefault(pair, absent);
            if (!edge.link().equals(copied.getOrDefault(pair, absent).link())) {
                differing.put(pair, edge.version());
            }
        }
        return differing;
    }

    /** Goes through the binlog, so it cannot overtake a write or be overtaken by one. */
    @Override
    public void repair(List<Pair> pairs) {
        writer.writeAll(Lists.transform(pairs, pair -> new Command(pair, new Change.Touch())))
                .forEach(Outcome::orThrow);
        pairs.forEach(onRepair);
    }
}
