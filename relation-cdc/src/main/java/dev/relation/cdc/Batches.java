package dev.relation.cdc;

import dev.relation.cdc.binlog.Transaction;
import dev.relation.cdc.binlog.UnreadableException;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.PersonChange;
import dev.relation.core.lane.Position.Streaming;
import dev.relation.core.shard.SlotMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/** Works out what transactions mean for one kind of copy: the changes that it gets, and the position that they lead to. */
record Batches(Copy copy, SlotMap slots) {
    /** A batch whose schema has yet to be named. */
    record Step(
            List<EdgeChange> changes,
            List<PersonChange> people,
            long epoch,
            List<String> schema,
            Mark mark,
            List<Mark> relayed) {
        Streaming to(String schemaName) {
            return new Streaming(epoch, schemaName, mark, relayed);
        }
    }

    /**
     * There is no step if nothing concerns the copy. Saving a position is itself a transaction on a shard, so a lane
     * that saved one for any transaction would feed itself.
     *
     * @throws UnreadableException if the copy needs changes that were lost
     */
    Optional<Step> step(Streaming from, List<Transaction> transactions) {
        List<EdgeChange> changes = new ArrayList<>();
        List<PersonChange> people = new ArrayList<>();
        var relay = new Relay(from);
        long heartbeat = from.mark().heartbeat();
        Transaction last = null;
        for (Transaction transaction : transactions) {
            if (transaction.lost().stream().anyMatch(this::wants)) {
                throw new UnreadableException(
                        "transaction %s emptied a table, or wrote over %d rows to one"
                                .formatted(transaction.id(), Transaction.MAX_ROWS),
                        null);
            }
            int before = changes.size() + people.size();
            if (copy.isOutlet()) {
                people.addAll(transaction.people());
            }
            transaction.changes().stream()
                    .filter(change -> wants(change.side()))
                    .forEach(changes::add);
            boolean relays = wants(Side.IN) && !transaction.mirrored().isEmpty();
            if (relays) {
                transaction.mirrored().forEach(relay::move);
            }
            if (relays || changes.size() + people.size() > before || transaction.heartbeat() != 0) {
                heartbeat = Math.max(heartbeat, transaction.heartbeat());
                last = transaction;
            }
        }
        if (last == null) {
            return Optional.empty();
        }
        var mark = new Mark(from.mark().source(), GtidSet.parse(from.mark().gtids() + "," + last.gtids()), heartbeat);
        return Optional.of(
                new Step(changes, people, relay.epoch, last.schema(), mark, List.copyOf(relay.marks.values())));
    }

    /** The position of a copy that was rebuilt at this checkpoint. */
    Streaming start(Streaming checkpoint) {
        return wants(Side.IN)
                ? checkpoint
                : new Streaming(checkpoint.epoch(), checkpoint.schema(), checkpoint.mark(), List.of());
    }

    private boolean wants(Side side) {
        return side == Side.OUT || copy.isCache();
    }

    /** How far the shard's follower table has come, by source. */
    private final class Relay {
        final SortedMap<Integer, Mark> marks = new TreeMap<>();
        long epoch;

        Relay(Streaming from) {
            epoch = from.epoch();
            from.relayed().forEach(mark -> marks.put(mark.source(), mark));
        }

        void move(int source, Optional<Mark> mark) {
            if (mark.isEmpty()) {
                marks.remove(source);
            } else if (marks.put(source, mark.get()) == null
                    && slots.layout().owners().contains(source)) {
                // The rebuild that has just ended may have changed the table under what was cached from it.
                epoch = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
            }
        }
    }
}
