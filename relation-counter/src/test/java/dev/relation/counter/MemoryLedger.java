package dev.relation.counter;

import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.count.Tally;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One shard's counts, and beside them the lengths of the lists that they should equal. */
final class MemoryLedger implements CountLedger {
    final Map<Long, Tally> stored = new HashMap<>();
    final Map<Long, Long> following = new HashMap<>();
    final Map<Long, Long> followingRows = new HashMap<>();
    final Map<Long, Long> followerRows = new HashMap<>();
    Stats totals = Stats.ZERO;
    int rowsWritten;
    int scans;

    @Override
    public List<Tally> tallies(Collection<Long> users) {
        return users.stream()
                .map(user -> {
                    Tally row = stored.getOrDefault(user, new Tally(user, 0, 0, 0, false));
                    return new Tally(
                            user,
                            following.getOrDefault(user, 0L),
                            row.followers(),
                            row.sequence(),
                            row.followsAnyone());
                })
                .toList();
    }

    @Override
    public void save(List<Tally> tallies, Stats added) {
        tallies.forEach(tally -> stored.put(tally.userId(), tally));
        rowsWritten += tallies.size();
        addToTotals(0, added);
    }

    @Override
    public void whileLocked(int shard, Runnable work) {
        work.run();
    }

    @Override
    public Stats totals(int shard) {
        return totals;
    }

    @Override
    public Stats excess(int shard) {
        scans++;
        return stored.values().stream().map(Tally::share).reduce(totals, Stats::minus);
    }

    @Override
    public void addToTotals(int shard, Stats added) {
        totals = totals.plus(added);
    }

    @Override
    public List<Long> users(int shard, long after, int limit) {
        return Stream.of(stored, following, followerRows)
                .flatMap(table -> table.keySet().stream())
                .filter(user -> user > after)
                .distinct()
                .sorted()
                .limit(limit)
                .toList();
    }

    @Override
    public List<Recount> recount(Collection<Long> users) {
        return tallies(users).stream()
                .map(tally -> new Recount(
                        tally,
                        0,
                        1,
                        followingRows.getOrDefault(tally.userId(), 0L),
                        0,
                        followerRows.getOrDefault(tally.userId(), 0L)))
                .toList();
    }

    @Override
    public void recountAccount(long user) {
        following.put(user, followingRows.getOrDefault(user, 0L));
    }
}
