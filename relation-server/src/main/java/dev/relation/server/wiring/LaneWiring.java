package dev.relation.server.wiring;

import dev.relation.cdc.Replication;
import dev.relation.core.count.CountLedger;
import dev.relation.core.count.Counter;
import dev.relation.core.job.Jobs;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Replica;
import dev.relation.core.load.SpareTables;
import dev.relation.core.memory.Memory;
import dev.relation.core.read.Freshness;
import dev.relation.core.read.LocalCache;
import dev.relation.core.read.StatsReader;
import dev.relation.core.reconcile.Reconciler;
import dev.relation.core.service.Loads;
import dev.relation.core.service.Monitor;
import dev.relation.core.service.Operations;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.write.EdgeWriter;
import dev.relation.counter.CounterService;
import dev.relation.mysql.MySqlCluster;
import dev.relation.neo4j.Neo4jGraph;
import dev.relation.redis.RedisCache;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** From the truth to its copies. */
@Configuration(proxyBeanMethods = false)
class LaneWiring {
    record Replicas(List<Replica> all) {
        List<LaneId> lanes() {
            return all.stream().map(Replica::lane).toList();
        }
    }

    @Bean
    LaneBoard laneBoard() {
        return new LaneBoard();
    }

    @Bean
    Counter counter(SlotMap slots, CountLedger ledger) {
        return new CounterService(slots, ledger);
    }

    @Bean
    Replicas replicas(
            SlotMap slots,
            MySqlCluster mysql,
            RedisCache redis,
            Neo4jGraph neo4j,
            Memory memory,
            Counter counter,
            EdgeWriter writer) {
        List<Replica> replicas = new ArrayList<>();
        for (int source : slots.shards()) {
            slots.shards()
                    .forEach(target -> replicas.add(mysql.mirror(LaneId.mirror(source, target), counter, writer)));
            replicas.add(redis.replica(source));
            replicas.add(neo4j.replica(source));
            replicas.add(memory.replica(source));
        }
        return new Replicas(List.copyOf(replicas));
    }

    @Bean
    Barrier barrier(MySqlCluster mysql, Replicas replicas, LaneBoard board) {
        return new Barrier(mysql.origins(), replicas.lanes(), board);
    }

    @Bean
    Reconciler reconciler(
            SlotMap slots,
            Tables tables,
            Neo4jGraph neo4j,
            Counter counter,
            RedisCache redis,
            EdgeWriter writer,
            Barrier barrier,
            Memory memory) {
        return new Reconciler(slots, tables, neo4j, counter, redis.audit(), writer, barrier, memory::clear);
    }

    @Bean(initMethod = "start")
    Replication replication(
            MySqlCluster mysql, Replicas replicas, LaneBoard board, Reconciler reconciler, Settings settings) {
        return new Replication(mysql.origins(), replicas.all(), board, reconciler, settings.maxStaleness());
    }

    @Bean
    Operations operations(
            MySqlCluster mysql,
            Replicas replicas,
            LaneBoard board,
            Barrier barrier,
            Jobs jobs,
            LocalCache cache,
            Reconciler reconciler) {
        return new Operations(mysql.origins(), replicas.all(), board, barrier, jobs, cache, reconciler);
    }

    @Bean
    Loads loads(SpareTables tables, MySqlCluster mysql, Replicas replicas, LaneBoard board) {
        return new Loads(tables, mysql.origins(), replicas.all(), board);
    }

    @Bean
    Monitor monitor(
            MySqlCluster mysql,
            RedisCache redis,
            Neo4jGraph neo4j,
            Replicas replicas,
            LaneBoard board,
            Freshness freshness,
            StatsReader stats) {
        List<Monitor.Probe> probes = new ArrayList<>();
        for (Origin origin : mysql.origins()) {
            probes.add(new Monitor.Probe("mysql-" + origin.shard(), () -> mysql.isUp(origin.shard())));
        }
        probes.add(new Monitor.Probe("redis", redis::isUp));
        probes.add(new Monitor.Probe("neo4j", neo4j::isUp));
        return new Monitor(probes, replicas.lanes(), board, freshness, stats);
    }
}
