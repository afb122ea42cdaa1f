package dev.relation.mysql;

import dev.relation.core.count.CountLedger;
import dev.relation.core.job.JobStore;
import dev.relation.core.lane.PositionStore;
import dev.relation.core.load.SpareTables;
import dev.relation.core.move.MoveStore;
import dev.relation.core.restore.MendStore;
import dev.relation.core.search.People;
import dev.relation.core.store.Archive;
import dev.relation.core.store.Sides;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Tables;
import dev.relation.core.suggest.Prospects;
import dev.relation.core.write.Truth;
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
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.SqlSessionTemplate;
import org.mybatis.spring.boot.autoconfigure.ConfigurationCustomizer;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Connects to the shards, brings their schema up to date, and offers the core's ports on them. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(MySqlSettings.class)
public class MySqlConfiguration {
    @Bean
    ShardRouter shardRouter() {
        return new ShardRouter();
    }

    @Bean
    ConfigurationCustomizer mappers() {
        return configuration -> {
            configuration.setLocalCacheScope(LocalCacheScope.STATEMENT);
            Mappers.register(configuration);
        };
    }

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
    Setup setup(MySqlSettings settings, ShardRouter router, Mappers sql) {
        return new Setup(settings, router, sql);
    }

    @Bean
    Shards shards(Setup setup) {
        return setup.open();
    }

    @Bean
    Owners owners(Shards shards, Mappers sql) {
        return new Owners(shards, sql);
    }

    @Bean
    MoveStore moveStore(Shards shards, Setup setup, Mappers sql) {
        return new MySqlMoves(shards, setup, sql);
    }

    @Bean
    Heartbeat heartbeat(Mappers sql) {
        return new Heartbeat(sql.lanes(), UUID.randomUUID().toString());
    }

    @Bean
    Truth truth(Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat) {
        return new MySqlTruth(shards, owners, sql, heartbeat);
    }

    @Bean
    JobStore jobStore(Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat) {
        return new MySqlJobs(shards, owners, sql, heartbeat);
    }

    @Bean
    People people(Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat) {
        return new MySqlPeople(shards, owners, sql, heartbeat);
    }

    @Bean
    MendStore mendStore(Shards shards, Mappers sql) {
        return new MySqlMends(shards, sql);
    }

    @Bean
    Snapshots snapshots(Owners owners, Mappers sql) {
        return new MySqlSnapshots(owners, sql);
    }

    @Bean
    Sides sides(Owners owners, Mappers sql) {
        return new MySqlSides(owners, sql);
    }

    @Bean
    Tables tables(Shards shards, Owners owners, Mappers sql) {
        return new MySqlTables(shards, owners, sql.edges());
    }

    @Bean
    Prospects prospects(Shards shards, Owners owners, Mappers sql) {
        return new MySqlProspects(shards, owners, sql);
    }

    @Bean
    Archive archive(Shards shards, Mappers sql) {
        return new MySqlArchive(shards, sql);
    }

    @Bean
    SpareTables spareTables(Shards shards, Mappers sql) {
        return new MySqlSpareTables(shards, sql);
    }

    @Bean
    CountLedger countLedger(Shards shards, Owners owners, Mappers sql) {
        return new MySqlCountLedger(shards, owners, sql);
    }

    @Bean
    PositionStore cachePositions(Shards shards, Mappers sql) {
        return new StoredPositions(shards, sql.lanes());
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
