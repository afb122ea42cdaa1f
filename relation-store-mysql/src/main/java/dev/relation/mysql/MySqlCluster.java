package dev.relation.mysql;

import dev.relation.core.count.Counter;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Store;
import dev.relation.core.write.EdgeWriter;
import dev.relation.mysql.lane.FollowerMirror;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.lane.MySqlOrigin;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.read.MySqlStore;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import dev.relation.mysql.write.TombstonePurge;
import java.util.List;

/** The parts of MySQL that come one to a shard, or that are built with parts from other modules. */
public final class MySqlCluster {
    private final Shards shards;
    private final Mappers sql;
    private final List<Origin> origins;
    private final TombstonePurge purge;

    MySqlCluster(Shards shards, Mappers sql, Heartbeat heartbeat, TombstonePurge purge) {
        this.shards = shards;
        this.sql = sql;
        this.purge = purge;
        origins = shards.all().stream()
                .<Origin>map(shard -> new MySqlOrigin(shard, sql.lanes(), heartbeat))
                .toList();
    }

    public List<Origin> origins() {
        return origins;
    }

    public Store store(Counter counter) {
        return new MySqlStore(shards, sql.edges(), counter);
    }

    public Replica mirror(LaneId lane, Counter counter, EdgeWriter writer) {
        return new FollowerMirror(lane, shards, sql, counter, writer);
    }

    public boolean isUp(int shard) {
        try {
            return shards.get(shard).call(Pool.CONTROL, sql.shards()::identity) != null;
        } catch (RefusedException e) {
            return false;
        }
    }

    /** Deletes the old tombstones of the shards whose lease this instance holds. */
    public void purgeTombstones() {
        origins.stream().filter(Origin::holdsLease).forEach(origin -> purge.run(origin.shard()));
    }
}
