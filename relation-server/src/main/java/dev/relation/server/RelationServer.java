package dev.relation.server;

import dev.relation.kafka.KafkaConfiguration;
import dev.relation.mysql.MySqlConfiguration;
import dev.relation.neo4j.Neo4jConfiguration;
import dev.relation.redis.RedisConfiguration;
import dev.relation.search.SearchConfiguration;
import dev.relation.server.wiring.Settings;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@Import({
    MySqlConfiguration.class,
    RedisConfiguration.class,
    Neo4jConfiguration.class,
    KafkaConfiguration.class,
    SearchConfiguration.class
})
@EnableConfigurationProperties(Settings.class)
public class RelationServer {
    public static void main(String[] arguments) {
        SpringApplication.run(RelationServer.class, arguments);
    }
}
