package dev.relation.server.wiring;

import dev.relation.core.access.Quotas;
import dev.relation.core.lane.Barrier;
import dev.relation.core.read.RecentWriters;
import dev.relation.core.reconcile.restore.MendStore;
import dev.relation.core.reconcile.restore.Mending;
import dev.relation.core.service.Intake;
import dev.relation.core.service.Writes;
import dev.relation.core.service.admin.Imports;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Store;
import dev.relation.core.store.Tables;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.PairActions;
import dev.relation.core.write.Standings;
import dev.relation.core.write.Truth;
import dev.relation.core.write.job.JobStore;
import dev.relation.core.write.job.Jobs;
import dev.relation.core.write.rule.Rules;
import dev.relation.kafka.commands.CommandReader;
import dev.relation.mysql.MySqlCluster;
import dev.relation.server.rest.json.CommandJson;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import tools.jackson.databind.json.JsonMapper;

/** From a command to the truth. */
@Configuration(proxyBeanMethods = false)
@Import({Standings.class, Intake.class, Imports.class})
class WriteWiring {
    @Bean
    EdgeWriter edgeWriter(SlotMap slots, Truth truth, Settings settings) {
        return new EdgeWriter(slots, truth, new Rules(settings.limits().follows()));
    }

    @Bean
    Quotas quotas(Settings settings) {
        Settings.Limits limits = settings.limits();
        var quotas = new Quotas(limits.requestsPerSecond(), limits.requestBurst(), limits.followsPerDay());
        if (settings.role() == Settings.Role.REPLICATE) {
            quotas.admitNobody();
        }
        return quotas;
    }

    @Bean
    Writes writes(
            EdgeWriter writer,
            Standings standings,
            Store mysqlStore,
            Truth truth,
            JobStore jobs,
            RecentWriters writers,
            Quotas quotas) {
        return new Writes(new PairActions(writer, standings, mysqlStore), truth, jobs, writers, quotas);
    }

    @Bean
    CommandReader commandReader(JsonMapper mapper) {
        return json -> CommandJson.read(() -> mapper.readValue(json, CommandJson.class));
    }

    @Bean
    Mending mending(
            SlotMap slots,
            MySqlCluster mysql,
            MendStore store,
            JobStore jobs,
            Tables tables,
            EdgeWriter writer,
            Barrier barrier) {
        return new Mending(slots, mysql::origins, store, jobs, tables, writer, barrier);
    }

    @Bean
    Jobs jobs(SlotMap slots, MySqlCluster mysql, JobStore store, Tables tables, EdgeWriter writer, Barrier barrier) {
        return new Jobs(slots, mysql::origins, store, tables, writer, barrier);
    }
}
