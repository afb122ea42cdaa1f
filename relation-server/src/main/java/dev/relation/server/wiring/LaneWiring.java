package dev.relation.server.wiring;

import com.google.common.collect.Maps;
import dev.relation.cdc.Replication;
import dev.relation.core.lane.Backpressure;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Lanes;
import dev.relation.core.read.Freshness;
import dev.relation.core.read.Router;
import dev.relation.core.read.StatsReader;
import dev.relation.core.read.memory.Memory;
import dev.relation.core.reconcile.History;
import dev.relation.core.reconcile.Outlet;
import dev.relation.core.reconcile.Rebuilds;
import dev.relation.core.reconcile.Reconciler;
import dev.relation.core.service.admin.Loads;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.service.admin.Sharding;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.shard.move.MoveStore;
import dev.relation.core.shard.move.Mover;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.Counter;
import dev.relation.core.write.EdgeWriter;
import dev.relation.counter.CounterService;
import dev.relation.mysql.MySqlCluster;
import dev.relation.neo4j.Neo4jGraph;
import dev.relation.redis.RedisCache;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** From the truth to its copies. */
@Configuration(proxyBeanMethods = false)
@Import({
    LaneBoard.class,
    CounterService.class,
    Barrier.class,
    Backpressure.class,
    History.class,
    Rebuilds.class,
    Operations.class,
    Loads.class,
    Sharding.class
})
class LaneWiring {
    @Bean
    Lanes lanes(
            MySqlCluster mysql,
            RedisCache redis,
            Optional<Neo4jGraph> neo4j,
            Memory memory,
            Counter counter,
            EdgeWriter writer,
            List<Outlet> outlets,
            Settings settings) {
        Map<Copy, Outlet> byCopy = Maps.uniqueIndex(outlets, Outlet::copy);
        Set<Copy> copies = new LinkedHashSet<>(List.of(Copy.FOLLOWER, Copy.REDIS));
        neo4j.ifPresent(_ -> copies.add(Copy.NEO4J));
        if (settings.role() != Settings.Role.REPLICATE) {
            copies.add(Copy.LOCAL);
        }
        copies.addAll(byCopy.keySet());
        return new Lanes(mysql::origins, copies, lane -> switch (lane.copy().kind()) {
            case MIRROR -> mysql.mirror(lane, counter, writer);
            case CACHE -> lane.copy().equals(Copy.LOCAL) ? memory.replica(lane.source()) : redis.replica(lane.source());
            case GRAPH -> neo4j.orElseThrow().replica(lane.source());
            case LOG, INDEX -> Objects.requireNonNull(byCopy.get(lane.copy())).replica(lane.source());
        });
    }

    @Bean
    Reconciler reconciler(
            SlotMap slots,
            Tables tables,
            Optional<Neo4jGraph> neo4j,
            Counter counter,
            RedisCache redis,
            List<Outlet> outlets,
            EdgeWriter writer,
            Barrier barrier,
            History history,
            Memory memory) {
        return new Reconciler(
                slots,
                tables,
                neo4j.orElse(null),
                counter,
                redis.audit(),
                outlets,
                writer,
                barrier,
                history,
                memory::clear);
    }

    @Bean(initMethod = "start")
    Replication replication(SlotMap slots, Lanes lanes, LaneBoard board, Rebuilds rebuilds, Settings settings) {
        return new Replication(
                slots, lanes, board, rebuilds, settings.maxStaleness(), settings.role() != Settings.Role.SERVE);
    }

    @Bean
    Mover mover(SlotMap slots, MoveStore store, Lanes lanes, Barrier barrier, Settings settings) {
        return new Mover(slots, store, lanes, barrier, settings.limits().movedRowsPerSecond());
    }

    @Bean
    Monitor monitor(
            RedisCache redis,
            Optional<Neo4jGraph> neo4j,
            List<Monitor.Probe> others,
            Lanes lanes,
            LaneBoard board,
            Freshness freshness,
            StatsReader stats,
            Router router) {
        List<Monitor.Probe> copies = new ArrayList<>(List.of(new Monitor.Probe("redis", redis::isUp)));
        neo4j.ifPresent(graph -> copies.add(new Monitor.Probe("neo4j", graph::isUp)));
        copies.addAll(others);
        return new Monitor(copies, lanes, board, freshness, stats, router);
    }
}
