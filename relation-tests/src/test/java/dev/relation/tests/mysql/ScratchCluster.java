package dev.relation.tests.mysql;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.relation.mysql.MySqlConfiguration;
import dev.relation.stack.program.MySql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.mybatis.spring.boot.autoconfigure.MybatisAutoConfiguration;
import org.slf4j.LoggerFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** A database and a login of one test's own on each shared server, and the MySQL module started on them. */
public final class ScratchCluster implements AutoCloseable {
    private static final List<Integer> SHARDS = List.of(0, 1);

    public final String name = "scratch_" + Long.toHexString(new Random().nextLong());
    private final String password = UUID.randomUUID().toString();
    private final List<ConfigurableApplicationContext> started = new ArrayList<>();

    // Without Spring Boot to configure it, Logback prints every record.
    static {
        for (String library : List.of("com.zaxxer.hikari", "io.debezium", "org.apache.kafka", "org.flywaydb")) {
            ((Logger) LoggerFactory.getLogger(library)).setLevel(Level.ERROR);
        }
    }

    public ScratchCluster() {
        onEachServer(MySql.account(name, password).strip());
    }

    public Sql sql(int shard) {
        return new Sql(shard, name);
    }

    /** The URL of one more empty database, on the first server, which this cluster's login may use. */
    String spareUrl() {
        Sql.ofService(0)
                .run("CREATE DATABASE IF NOT EXISTS %1$s_spare; GRANT ALL ON %1$s_spare.* TO %1$s".formatted(name));
        return new Sql(0, name + "_spare").url();
    }

    /** The first column of the rows that both shards give. */
    List<String> select(String query) {
        return SHARDS.stream().flatMap(shard -> sql(shard).run(query).stream()).toList();
    }

    ConfigurableApplicationContext start() {
        return start(Map.of());
    }

    /** Starts one more instance, with these settings under {@code relation.mysql} in place of the right ones. */
    public ConfigurableApplicationContext start(Map<String, String> changed) {
        Map<String, Object> settings = new HashMap<>();
        BiConsumer<String, String> set = (key, value) -> settings.put("relation.mysql." + key, value);
        Map.of("urls", sql(0).url() + "," + sql(1).url(), "username", name, "password", password)
                .forEach(set);
        if (changed.containsKey("urls[0]")) {
            settings.remove("relation.mysql.urls");
        }
        changed.forEach(set);
        var context = new AnnotationConfigApplicationContext();
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource(name, settings));
        context.register(MySqlConfiguration.class, MybatisAutoConfiguration.class);
        context.refresh();
        started.add(context);
        return context;
    }

    @Override
    public void close() {
        started.forEach(ConfigurableApplicationContext::close);
        onEachServer("DROP DATABASE %1$s; DROP DATABASE IF EXISTS %1$s_spare; DROP USER %1$s".formatted(name));
    }

    private static void onEachServer(String statements) {
        SHARDS.forEach(shard -> Sql.ofService(shard).run(statements));
    }
}
