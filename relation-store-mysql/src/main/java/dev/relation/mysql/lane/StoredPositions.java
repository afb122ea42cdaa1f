package dev.relation.mysql.lane;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.PositionStore;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The positions of the mirror lanes and the Redis lanes, each on the shard that is its target. */
public record StoredPositions(Shards shards, Mappers sql) implements PositionStore {
    @Override
    public Optional<Position> load(LaneId lane) {
        return shards.get(lane.target())
                .call(Pool.CONTROL, () -> sql.lanes().position(table(lane), lane.source()))
                .map(Position::parse);
    }

    @Override
    public void move(LaneId lane, @Nullable Position from, Position to) {
        if (!tryMove(lane, from, to)) {
            throw new FencedException(lane);
        }
    }

    /** Joins the caller's transaction, if there is one. */
    boolean tryMove(LaneId lane, @Nullable Position from, Position to) {
        return shards.get(lane.target())
                .call(
                        Pool.CONTROL,
                        () -> from == null
                                ? sql.lanes().createPosition(table(lane), lane.source(), to.encode())
                                : sql.lanes().movePosition(table(lane), lane.source(), from.encode(), to.encode()));
    }

    private static String table(LaneId lane) {
        return lane.copy().equals(Copy.FOLLOWER) ? "mirror_position" : "cache_position";
    }
}
