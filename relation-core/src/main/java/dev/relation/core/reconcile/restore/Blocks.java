package dev.relation.core.reconcile.restore;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.paging.Chunks;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A block stands exactly if the blocker's row has it. This brings the other user's row into line. */
record Blocks(EdgeTable truth, EdgeWriter writer) {
    void mend(List<Edge> edges) {
        List<Pair> pairs = edges.stream()
                .filter(edge -> edge.marks().hasHadBlock())
                .flatMap(edge -> Stream.of(edge.pair(), edge.pair().reversed()))
                .distinct()
                .toList();
        for (List<Pair> some : Lists.partition(pairs, Chunks.SIZE)) {
            // News of a later block may have been passed over before the write, so what was written is read again.
            List<Pair> open = some;
            while (!open.isEmpty()) {
                open = recall(open);
            }
        }
    }

    /** Gives the pairs whose row has changed since it was read. */
    private List<Pair> recall(List<Pair> pairs) {
        // In this order, a row cannot have news that its opposite does not show yet.
        Map<Pair, Edge> rows = truth.find(pairs);
        Map<Pair, Edge> opposites = truth.find(Lists.transform(pairs, Pair::reversed));
        List<Command> commands = new ArrayList<>();
        for (Pair pair : pairs) {
            Edge row = rows.getOrDefault(pair, Edge.absent(pair));
            var recall = new Change.RecallBlock(opposites.getOrDefault(pair.reversed(), Edge.absent(pair.reversed())));
            if (recall.changes(row)) {
                commands.add(new Command(pair, recall, OptionalLong.of(row.version())));
            }
        }
        List<Outcome> outcomes = writer.writeAll(commands);
        return IntStream.range(0, commands.size())
                .filter(i ->
                        hasMoved(outcomes.get(i), commands.get(i).ifVersion().orElseThrow()))
                .mapToObj(i -> commands.get(i).pair())
                .toList();
    }

    private static boolean hasMoved(Outcome outcome, long version) {
        return (outcome instanceof Outcome.Refused(RefusedException reason)
                        && reason.refusal() == Refusal.VERSION_CONFLICT)
                || outcome.orThrow().edge().version() != version;
    }
}
