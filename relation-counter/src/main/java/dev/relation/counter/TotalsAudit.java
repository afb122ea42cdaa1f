package dev.relation.counter;

import static java.util.stream.Collectors.toMap;

import dev.relation.core.reconcile.Audit;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Stats;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compares each shard's totals with the sums of its counts. */
final class TotalsAudit implements Audit<TotalsAudit.Totals> {
    record Totals(int shard) {
        @Override
        public String toString() {
            return "the totals of mysql-" + shard;
        }
    }

    private final CountLedger ledger;
    private final List<Integer> shards;
    private final Set<Totals> suspects = new HashSet<>();

    TotalsAudit(CountLedger ledger, List<Integer> shards) {
        this.ledger = ledger;
        this.shards = shards;
    }

    /** A corrected count moves the totals, which is wrong if the damage had passed them by. */
    void suspect(int shard) {
        suspects.add(new Totals(shard));
    }

    @Override
    public String copy() {
        return CountAudit.COPY;
    }

    @Override
    public Stream<List<Totals>> keys() {
        return Stream.of(shards.stream().map(Totals::new).toList());
    }

    /** Comparing the totals reads all counts of the shard, so it is done only after a repair, and once. */
    @Override
    public Stream<List<Totals>> keysOf(long user) {
        List<Totals> keys = List.copyOf(suspects);
        suspects.clear();
        return Stream.of(keys);
    }

    @Override
    public Map<Totals, Long> differing(List<Totals> keys) {
        return keys.stream()
                .filter(totals -> !ledger.excess(totals.shard()).equals(Stats.ZERO))
                .collect(toMap(Function.identity(), _ -> 0L));
    }

    @Override
    public void repair(List<Totals> keys) {
        for (Totals totals : keys) {
            int shard = totals.shard();
            ledger.whileLocked(shard, () -> ledger.addToTotals(shard, Stats.ZERO.minus(ledger.excess(shard))));
        }
    }
}
