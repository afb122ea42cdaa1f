package dev.relation.cdc;

import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Three fake shards, of which the third is a newcomer once the layout says so, and a fake copy for any lane. */
abstract class FakeCluster {
    final List<FakeShard> shards = List.of(new FakeShard(0), new FakeShard(1), new FakeShard(2));
    final FakeShard shard = shards.getFirst();
    final Feeds feeds = new Feeds(shard, shard);
    final LaneBoard board = new LaneBoard();
    final List<LaneId> rebuilt = new ArrayList<>();
    Layout layout = Layout.first(List.of("a", "b"));
    Runnable duringRebuild = () -> {};

    final SlotMap slots = () -> layout;
    private final Lanes lanes = new Lanes(() -> List.copyOf(shards), Set.of(), FakeCopy::new);
    final Succession succession = new Succession(slots, lanes, board, (replica, _) -> {
        rebuilt.add(replica.lane());
        duringRebuild.run();
    });

    FakeCopy copy(LaneId lane) {
        return (FakeCopy) lanes.replica(lane);
    }

    /** The copy of the first shard, which holds all that is written so far. */
    FakeCopy current(Copy kind) {
        FakeCopy copy = copy(LaneId.of(kind, 0));
        copy.position = at(shard.mark());
        return copy;
    }

    static Position.Streaming at(Mark mark) {
        return new Position.Streaming(1, "first", mark, List.of());
    }
}
