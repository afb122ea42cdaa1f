package dev.relation.core.reconcile.restore;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Chunks;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.write.job.JobStore;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An erasure stands if any shard has its marker. This has it done again wherever it was undone. */
record Erasures(SlotMap slots, MendStore store, JobStore jobs) {
    /** Erases again each user whose marker some shard lacks. */
    void spread() {
        for (int shard : slots.shards()) {
            Chunks.<Long>walk(last -> store.erasedAfter(shard, last == null ? -1 : last, Chunks.SIZE))
                    .forEach(users -> slots.shards().stream()
                            .filter(other -> other != shard)
                            .flatMap(other ->
                                    Sets.difference(Set.copyOf(users), store.erasedAmong(other, users)).stream())
                            .distinct()
                            .forEach(jobs::beginErasure));
        }
    }

    /** A backup that was taken during an erasure has the marker, and still has edges. */
    void resume(List<Edge> edges) {
        erased(edges.stream()
                        .flatMap(edge ->
                                Stream.of(edge.pair().from(), edge.pair().to())))
                .forEach(jobs::beginErasure);
    }

    /** An erasure finds these rows by the user's own, which may be gone by now. */
    void sweepMirror(List<Edge> edges) {
        List<Pair> ended = edges.stream()
                .filter(edge -> edge.link().equals(Link.NONE))
                .map(Edge::pair)
                .toList();
        Set<Long> erased = erased(ended.stream().map(Pair::from));
        Lists.partition(
                        ended.stream()
                                .filter(pair -> erased.contains(pair.from()))
                                .toList(),
                        Chunks.SIZE)
                .forEach(pairs -> jobs.deleteTombstones(Side.IN, pairs));
    }

    /** Any shard will do: where one lacks a marker, that user's erasure is under way. */
    private Set<Long> erased(Stream<Long> users) {
        Set<Long> erased = new HashSet<>();
        Iterables.partition(users.collect(toSet()), Chunks.SIZE)
                .forEach(some -> erased.addAll(store.erasedAmong(0, some)));
        return erased;
    }
}
