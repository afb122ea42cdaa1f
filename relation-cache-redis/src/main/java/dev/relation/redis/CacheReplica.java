package dev.relation.redis;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.PositionStore;
import dev.relation.core.lane.Replica;
import dev.relation.redis.Script.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Applies a batch to what is cached, and then moves the position. The two are not atomic, and need not be: a change
 * that comes again, or from a former holder of the lane, is no newer than the entries.
 */
record CacheReplica(LaneId lane, Scripts scripts, PositionStore positions, int listCap) implements Replica {
    /** Reads wait behind a round trip, and it has one deadline however large the batch. */
    private static final int CHANGES_PER_ROUND_TRIP = 500;

    @Override
    public Optional<Position> position() {
        return positions.load(lane);
    }

    @Override
    public void apply(ChangeBatch batch) {
        if (batch.to() instanceof Position.Streaming to) {
            byte[] epoch = Epochs.of(to);
            if (batch.changes().isEmpty()) {
                // A heartbeat vouches for Redis, so it must not pass while Redis is away.
                scripts.run(Script.PROBE.call(List.of(Wire.text("relation:probe")), List.of(epoch)));
            }
            for (List<EdgeChange> changes : Lists.partition(batch.inSequence(), CHANGES_PER_ROUND_TRIP)) {
                Map<Half, List<EdgeChange>> byHalf =
                        changes.stream().collect(groupingBy(change -> new Half(change.owner(), change.side())));
                scripts.runAll(byHalf.entrySet().stream()
                        .map(each -> call(each.getKey(), epoch, each.getValue()))
                        .toList());
            }
        }
        positions.move(lane, batch.from(), batch.to());
    }

    private Call call(Half half, byte[] epoch, List<EdgeChange> changes) {
        List<byte[]> arguments = new ArrayList<>(2 + changes.size());
        arguments.add(epoch);
        arguments.add(Wire.number(listCap));
        changes.forEach(change -> arguments.add(Wire.change(change)));
        return Script.APPLY.call(List.of(half.list(), half.head(), half.log()), arguments);
    }
}
