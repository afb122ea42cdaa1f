package dev.relation.mysql;

import dev.relation.core.guard.Guard;
import dev.relation.core.guard.Guarded;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Replica;
import dev.relation.core.store.Store;
import dev.relation.core.store.count.Counter;
import dev.relation.core.write.EdgeWriter;
import dev.relation.mysql.lane.FollowerMirror;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.lane.MySqlOrigin;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.read.MySqlStore;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import dev.relation.mysql.write.TombstonePurge;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The parts of MySQL that come one to a shard, or that are built with parts from other modules. */
public final class MySqlCluster implements Guarded {
    private final Shards shards;
    private final Owners owners;
    private final Mappers sql;
    private final Heartbeat heartbeat;
    private final TombstonePurge purge;
    private final Map<Shard, Origin> origins = new ConcurrentHashMap<>();

    MySqlCluster(Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat, TombstonePurge purge) {
        this.shards = shards;
        this.owners = owners;
        this.sql = sql;
        this.heartbeat = heartbeat;
        this.purge = purge;
    }

    /** One for each shard that there is now. */
    public List<Origin> origins() {
        return shards.all().stream()
                .map(shard ->
                        origins.computeIfAbsent(shard, _ -> new MySqlOrigin(shards, shard, sql.lanes(), heartbeat)))
                .toList();
    }

    @Override
    public List<Guard> guards() {
        return shards.all().stream().map(Shard::guard).toList();
    }

    public Store store(Counter counter) {
        return new MySqlStore(owners, sql.edges(), counter);
    }

    public Replica mirror(LaneId lane, Counter counter, EdgeWriter writer) {
        return new FollowerMirror(lane, shards, owners, sql, counter, writer);
    }

    /** Deletes the old tombstones of the shards whose lease this instance holds. */
    public void purgeTombstones() {
        origins().stream().filter(Origin::holdsLease).forEach(origin -> purge.run(origin.shard()));
    }
}
