package dev.relation.search;

import com.google.common.collect.Lists;
import dev.relation.core.lane.Copy;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.search.People;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compares each person's document with the truth. */
record SearchAudit(SlotMap slots, Documents documents, People people) implements Audit<Long> {
    /** Few, since each may hold ten thousand follows. */
    private static final int AT_ONCE = 100;

    @Override
    public String copy() {
        return Copy.SEARCH.label();
    }

    @Override
    public Stream<List<Long>> keys() {
        Layout layout = slots.settle();
        return Stream.concat(
                layout.shards().stream().flatMap(shard -> people.all(shard, layout)), documents.extras(_ -> true));
    }

    @Override
    public Stream<List<Long>> keysOf(long user) {
        return Stream.of(List.of(user));
    }

    @Override
    public Map<Long, Long> differing(List<Long> users) {
        Map<Long, Long> differing = new LinkedHashMap<>();
        for (List<Long> some : Lists.partition(users, AT_ONCE)) {
            Map<Long, Document> copied = new HashMap<>(documents.read(some));
            people.read(some).flatMap(List::stream).map(Document::of).forEach(actual -> {
                if (!actual.equals(copied.remove(actual.id()))) {
                    differing.put(actual.id(), (long) actual.hashCode());
                }
            });
            copied.keySet().forEach(extra -> differing.put(extra, 0L));
        }
        return differing;
    }

    @Override
    public void repair(List<Long> users) {
        documents.copy(users);
        documents.refresh();
    }
}
