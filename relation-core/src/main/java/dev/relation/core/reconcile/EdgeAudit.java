package dev.relation.core.reconcile;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.paging.Chunks;
import dev.relation.core.rule.Change;
import dev.relation.core.rule.Command;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Compares the follower table or Neo4j with {@code following}, pair by pair. */
final class EdgeAudit implements Audit<Pair> {
    private final String name;
    private final EdgeTable truth;
    private final EdgeTable copy;
    private final LongFunction<Stream<List<Pair>>> pairsOfUser;
    private final EdgeWriter writer;
    private final Consumer<Pair> onRepair;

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

    /** The wanted pairs of the truth, and then those that only the copy has. */
    static Stream<List<Pair>> pairs(EdgeTable truth, EdgeTable copy, Predicate<Pair> wanted) {
        Stream<List<Pair>> extras = scan(copy, wanted).map(pairs -> {
            Set<Pair> known = truth.find(pairs).keySet();
            return pairs.stream().filter(pair -> !known.contains(pair)).toList();
        });
        return Stream.concat(scan(truth, wanted), extras).filter(pairs -> !pairs.isEmpty());
    }

    private static Stream<List<Pair>> scan(EdgeTable table, Predicate<Pair> wanted) {
        return Chunks.<Pair>walk(last -> table.scan(last, Chunks.SIZE))
                .map(pairs -> pairs.stream().filter(wanted).toList())
                .filter(pairs -> !pairs.isEmpty());
    }

    @Override
    public String copy() {
        return name;
    }

    @Override
    public Stream<List<Pair>> keys() {
        return pairs(truth, copy, _ -> true);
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
