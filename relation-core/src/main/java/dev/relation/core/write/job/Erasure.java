package dev.relation.core.write.job;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.time.Duration;
import java.util.Set;

/** Removes every relation of a user. A run that fails starts over, and finds less to do. */
final class Erasure {
    private static final Duration MIRROR_PATIENCE = Duration.ofSeconds(30);

    private final SlotMap slots;
    private final JobStore store;
    private final Tables tables;
    private final EdgeWriter writer;
    private final Barrier barrier;

    Erasure(SlotMap slots, JobStore store, Tables tables, EdgeWriter writer, Barrier barrier) {
        this.slots = slots;
        this.store = store;
        this.tables = tables;
        this.writer = writer;
        this.barrier = barrier;
    }

    void run(long user) {
        // Marking a shard is also how this instance hears of one more.
        for (int shard = 0; shard < slots.shards().size(); shard++) {
            store.markErased(shard, user);
        }
        // Only then does the follower table name everyone who has an edge to the user.
        awaitMirrors();
        for (Side side : Side.values()) {
            tables.pairsOf(user, side)
                    .forEach(pairs -> writer.writeAll(
                                    Lists.transform(pairs, pair -> new Command(pair, new Change.Erase())))
                            .forEach(Outcome::orThrow));
        }
        // A mirror that came later would bring a deleted row back.
        awaitMirrors();
        for (Side side : Side.values()) {
            tables.pairsOf(user, side).forEach(pairs -> {
                // The user's own rows go last, since they are how the next run would find the others.
                store.deleteTombstones(side == Side.OUT ? Side.IN : Side.OUT, pairs);
                store.deleteTombstones(side, pairs);
            });
        }
        // Last, or the lists of a private account would be open while they are being emptied.
        store.clearSettings(user);
    }

    private void awaitMirrors() {
        barrier.await(Set.of(Copy.FOLLOWER), MIRROR_PATIENCE);
    }
}
