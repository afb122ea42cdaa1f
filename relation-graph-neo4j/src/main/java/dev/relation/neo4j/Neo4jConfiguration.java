package dev.relation.neo4j;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.neo4j.driver.NotificationSeverity;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jAutoConfiguration;
import org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jReactiveAutoConfiguration;
import org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jReactiveRepositoriesAutoConfiguration;
import org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jRepositoriesAutoConfiguration;
import org.springframework.boot.neo4j.autoconfigure.ConfigBuilderCustomizer;
import org.springframework.boot.neo4j.autoconfigure.Neo4jAutoConfiguration;
import org.springframework.boot.neo4j.autoconfigure.health.Neo4jHealthContributorAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Offers a {@link Neo4jGraph} on the server that {@code spring.neo4j.*} names. Starting does not wait for that server.
 *
 * <p>Of Boot's Neo4j beans only the driver is kept. Its transaction manager would become the application's default,
 * and its health check has no deadline.
 */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(GraphSettings.class)
@ImportAutoConfiguration(
        classes = Neo4jAutoConfiguration.class,
        exclude = {
            DataNeo4jAutoConfiguration.class,
            DataNeo4jReactiveAutoConfiguration.class,
            DataNeo4jRepositoriesAutoConfiguration.class,
            DataNeo4jReactiveRepositoriesAutoConfiguration.class,
            Neo4jHealthContributorAutoConfiguration.class
        })
public class Neo4jConfiguration {
    private static final long WHOLE_RESULT = -1;

    @Bean
    ConfigBuilderCustomizer neo4jLimits() {
        return config -> config.withMaxConnectionPoolSize(Database.MAX_CALLS)
                .withConnectionTimeout(2, TimeUnit.SECONDS)
                .withConnectionAcquisitionTimeout(4, TimeUnit.SECONDS)
                .withMaxTransactionRetryTime(0, TimeUnit.SECONDS)
                .withAutoCommitRetriesDisabled(true)
                .withFetchSize(WHOLE_RESULT)
                .withMinimumNotificationSeverity(NotificationSeverity.OFF)
                .withTelemetryDisabled(true);
    }

    @Bean
    @Nullable
    Neo4jGraph neo4jGraph(Driver driver, GraphSettings settings) {
        return settings.enabled() ? new Neo4jGraph(new Database(driver)) : null;
    }
}
