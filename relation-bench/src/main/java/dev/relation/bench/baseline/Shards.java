package dev.relation.bench.baseline;

import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.mybatis.spring.SqlSessionTemplate;
import org.mybatis.spring.transaction.SpringManagedTransactionFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** A pool and a mapper for each MySQL server. All of a user's rows are on one. */
@Component
public final class Shards {
    private static final int CONNECTIONS = 32;
    private static final String DRIVER_SETTINGS = "&useServerPrepStmts=true&cachePrepStmts=true&prepStmtCacheSize=250"
            + "&prepStmtCacheSqlLimit=2048&useLocalSessionState=true&cacheResultSetMetadata=true"
            + "&maintainTimeStats=false&useAffectedRows=true&socketTimeout=30000";

    record Shard(FollowMapper mapper, TransactionTemplate transactions) {}

    private final List<Shard> shards;

    Shards(
            @Value("${relation.mysql.urls}") List<String> urls,
            @Value("${relation.mysql.username}") String username,
            @Value("${relation.mysql.password}") String password) {
        shards = urls.stream().map(url -> connect(url, username, password)).toList();
    }

    public static int number(long user, int shards) {
        return Math.floorMod(Long.hashCode(user), shards);
    }

    Shard of(long user) {
        return shards.get(number(user, shards.size()));
    }

    private static Shard connect(String url, String username, String password) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(url + DRIVER_SETTINGS);
        pool.setUsername(username);
        pool.setPassword(password);
        pool.setMaximumPoolSize(CONNECTIONS);
        var myBatis = new Configuration(new Environment("shard", new SpringManagedTransactionFactory(), pool));
        myBatis.addMapper(FollowMapper.class);
        return new Shard(
                new SqlSessionTemplate(new SqlSessionFactoryBuilder().build(myBatis)).getMapper(FollowMapper.class),
                new TransactionTemplate(new JdbcTransactionManager(pool)));
    }
}
