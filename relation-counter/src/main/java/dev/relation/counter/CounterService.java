package dev.relation.counter;

import com.google.common.collect.Maps;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Counts;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.count.Tally;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Keeps the counts. A replay has no transition, so it counts nothing. */
public record CounterService(SlotMap slots, CountLedger ledger) implements Counter {
    @Override
    public List<Long> record(List<Transition> transitions, Set<Long> actors) {
        Set<Long> users = new HashSet<>(actors);
        transitions.forEach(transition -> users.add(transition.user()));
        if (users.isEmpty()) {
            return List.of();
        }
        var sheet = new TallySheet(ledger.tallies(users));
        List<Long> sequences = transitions.stream().map(sheet::count).toList();
        sheet.saveTo(ledger);
        return sequences;
    }

    @Override
    public List<Counts> counts(List<Long> users) {
        if (users.isEmpty()) {
            return List.of();
        }
        Map<Long, Tally> tallies = Maps.uniqueIndex(ledger.tallies(Set.copyOf(users)), Tally::userId);
        return users.stream()
                .map(user -> Objects.requireNonNull(tallies.get(user)))
                .map(tally -> new Counts(tally.userId(), tally.following(), tally.followers()))
                .toList();
    }

    @Override
    public Stats totals(int shard) {
        return ledger.totals(shard);
    }

    @Override
    public List<Audit<?>> audits(List<Integer> shards) {
        var totals = new TotalsAudit(ledger, shards);
        return List.of(new CountAudit(slots, ledger, shards, totals::suspect), totals);
    }
}
