package dev.relation.counter;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.relation.core.paging.Chunks;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Tally;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Compares each user's counts with the lengths of their lists. */
final class CountAudit implements Audit<Long> {
    static final String COPY = "counts";

    private final SlotMap slots;
    private final CountLedger ledger;
    private final List<Integer> shards;
    private final IntConsumer onRepair;

    /** Tells {@code onRepair} of each shard on which it corrects a count. */
    CountAudit(SlotMap slots, CountLedger ledger, List<Integer> shards, IntConsumer onRepair) {
        this.slots = slots;
        this.ledger = ledger;
        this.shards = shards;
        this.onRepair = onRepair;
    }

    @Override
    public String copy() {
        return COPY;
    }

    @Override
    public Stream<List<Long>> keys() {
        return shards.stream()
                .flatMap(
                        shard -> Chunks.<Long>walk(last -> ledger.users(shard, last == null ? -1 : last, Chunks.SIZE)));
    }

    @Override
    public Stream<List<Long>> keysOf(long user) {
        return Stream.of(List.of(user));
    }

    @Override
    public Map<Long, Long> differing(List<Long> users) {
        Map<Long, Long> differing = new LinkedHashMap<>();
        for (List<Long> ofShard : byShard(users).values()) {
            for (CountLedger.Recount recount : ledger.recount(ofShard)) {
                Tally tally = recount.tally();
                if (isAccountWrong(recount) || tally.followers() != recount.followerRows()) {
                    // These are written with their rows, so a difference is never lag.
                    differing.put(tally.userId(), -1L);
                } else if (tally.followsAnyone() != (tally.following() > 0)) {
                    differing.put(tally.userId(), recount.version());
                }
            }
        }
        return differing;
    }

    @Override
    public void repair(List<Long> users) {
        byShard(users)
                .forEach((shard, ofShard) ->
                        Lists.partition(ofShard, Chunks.SIZE).forEach(chunk -> repair(shard, chunk)));
    }

    private void repair(int shard, List<Long> users) {
        ledger.recount(users).stream()
                .filter(CountAudit::isAccountWrong)
                .forEach(recount -> ledger.recountAccount(recount.tally().userId()));
        ledger.whileLocked(shard, () -> {
            List<CountLedger.Recount> recounts = ledger.recount(users);
            var sheet = new TallySheet(Lists.transform(recounts, CountLedger.Recount::tally));
            recounts.forEach(recount -> sheet.correct(recount.tally().userId(), recount.followerRows()));
            sheet.saveTo(ledger);
        });
        onRepair.accept(shard);
    }

    private static boolean isAccountWrong(CountLedger.Recount recount) {
        return recount.tally().following() != recount.followingRows() || recount.requested() != recount.requestedRows();
    }

    private Map<Integer, List<Long>> byShard(List<Long> users) {
        return users.stream().collect(groupingBy(slots::shardOf));
    }
}
