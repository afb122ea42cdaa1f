package dev.relation.mysql;

import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Tables;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.lane.MySqlCountLedger;
import dev.relation.mysql.lane.StoredPositions;
import dev.relation.mysql.load.MySqlSpareTables;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.move.MySqlMoves;
import dev.relation.mysql.read.MySqlArchive;
import dev.relation.mysql.read.MySqlProspects;
import dev.relation.mysql.read.MySqlSides;
import dev.relation.mysql.read.MySqlSnapshots;
import dev.relation.mysql.read.MySqlTables;
import dev.relation.mysql.setup.Setup;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.ShardRouter;
import dev.relation.mysql.shard.Shards;
import dev.relation.mysql.write.MySqlJobs;
import dev.relation.mysql.write.MySqlMends;
import dev.relation.mysql.write.MySqlPeople;
import dev.relation.mysql.write.MySqlTruth;
import dev.relation.mysql.write.TombstonePurge;
import java.util.UUID;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Connects to the shards, brings their schema up to date, and offers the core's ports on them. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(MySqlSettings.class)
@Import({
    ShardRouter.class,
    Setup.class,
    Owners.class,
    MySqlTruth.class,
    MySqlJobs.class,
    MySqlPeople.class,
    MySqlMends.class,
    MySqlSides.class,
    MySqlTables.class,
    MySqlProspects.class,
    MySqlArchive.class,
    MySqlCountLedger.class,
    StoredPositions.class,
    MySqlSpareTables.class,
    MySqlMoves.class
})
public class MySqlConfiguration {
    /** Has no exception translator, since Spring's would ask the server that has just failed for its name. */
    @Bean
    SqlSessionTemplate sqlSessionTemplate(SqlSessionFactory factory) {
        return new SqlSessionTemplate(factory, ExecutorType.SIMPLE, null);
    }

    @Bean
    Mappers sql(SqlSessionTemplate session) {
        return Mappers.of(session);
    }

    @Bean
    Shards shards(Setup setup) {
        return setup.open();
    }

    @Bean
    Heartbeat heartbeat(Mappers sql) {
        return new Heartbeat(sql.lanes(), UUID.randomUUID().toString());
    }

    /** By this name it is told from those that wrap it. */
    @Bean
    Snapshots snapshots(Owners owners, Mappers sql) {
        return new MySqlSnapshots(owners, sql);
    }

    @Bean
    MySqlCluster mySqlCluster(
            Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat, Tables tables, MySqlSettings settings) {
        return new MySqlCluster(
                shards,
                owners,
                sql,
                heartbeat,
                new TombstonePurge(shards, owners, sql, tables, settings.tombstoneAge()));
    }
}
