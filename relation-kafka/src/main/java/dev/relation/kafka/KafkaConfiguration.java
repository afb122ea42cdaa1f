package dev.relation.kafka;

import dev.relation.core.lane.Copy;
import dev.relation.core.service.Intake;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.store.Tables;
import dev.relation.core.store.search.People;
import dev.relation.kafka.broker.Broker;
import dev.relation.kafka.broker.KafkaSettings;
import dev.relation.kafka.commands.CommandConsumer;
import dev.relation.kafka.commands.CommandReader;
import dev.relation.kafka.events.EventLog;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.boot.kafka.autoconfigure.metrics.KafkaMetricsAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Of Boot's Kafka support only the settings are kept, since its beans would be made whether or not Kafka is on. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(KafkaSettings.class)
@ImportAutoConfiguration(exclude = {KafkaAutoConfiguration.class, KafkaMetricsAutoConfiguration.class})
public class KafkaConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnExpression("environment.getProperty('relation.kafka.enabled', T(Boolean), false)")
    @EnableConfigurationProperties(KafkaProperties.class)
    static class On {
        @Bean
        Broker broker(KafkaProperties properties, KafkaSettings settings) {
            return new Broker(properties, settings);
        }

        @Bean
        Monitor.Probe kafkaProbe(Broker broker) {
            return new Monitor.Probe(Copy.KAFKA.label(), broker::isUp);
        }

        @Bean
        @Nullable
        EventLog eventLog(Broker broker, Tables tables, People people, MeterRegistry meters) {
            return broker.settings().events() ? new EventLog(broker, tables, people, meters) : null;
        }

        @Bean
        @Nullable
        CommandConsumer commandConsumer(Broker broker, Intake intake, CommandReader reader, MeterRegistry meters) {
            return broker.settings().commands() ? new CommandConsumer(broker, intake, reader, meters) : null;
        }
    }
}
