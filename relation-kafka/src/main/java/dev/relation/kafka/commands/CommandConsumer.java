package dev.relation.kafka.commands;

import dev.relation.core.guard.Chore;
import dev.relation.core.service.Intake;
import dev.relation.kafka.broker.Broker;
import dev.relation.kafka.broker.KafkaSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/** This instance's member of the consumer group. It starts once Kafka answers, and again if it has given up. */
public final class CommandConsumer implements AutoCloseable {
    private static final Duration CHECK = Duration.ofSeconds(2);

    private static final Map<String, Object> USUAL = Map.of(
            "max.poll.records", 2000,
            "fetch.max.bytes", 8 << 20,
            // The partitions of an instance that died wait this long.
            "session.timeout.ms", 10_000);

    private static final Map<String, Object> NEEDED = Map.of(
            "auto.offset.reset",
            "earliest",
            "enable.auto.commit",
            false,
            "isolation.level",
            "read_committed",
            "allow.auto.create.topics",
            false);

    /** The broker's own times, which only rise, are how receipts tell a wiped topic from a redelivery. */
    private static final Map<String, String> TOPIC = Map.of("message.timestamp.type", "LogAppendTime");

    private final DeadLetters deadLetters;
    private final KafkaMessageListenerContainer<byte[], byte[]> container;
    private final Chore keeper;

    public CommandConsumer(Broker broker, Intake intake, CommandReader reader, MeterRegistry meters) {
        KafkaSettings settings = broker.settings();
        deadLetters = new DeadLetters(broker);
        var properties = new ContainerProperties(settings.commandsTopic());
        properties.setGroupId(settings.commandsTopic());
        properties.setAckMode(ContainerProperties.AckMode.MANUAL);
        properties.setAssignmentCommitOption(ContainerProperties.AssignmentCommitOption.NEVER);
        properties.setPollTimeout(500);
        properties.setShutdownTimeout(2000);
        properties.setMessageListener(new CommandListener(intake, reader, deadLetters, meters));
        var bytes = new ByteArrayDeserializer();
        container = new KafkaMessageListenerContainer<>(
                new DefaultKafkaConsumerFactory<>(broker.consumer(USUAL, NEEDED), bytes, bytes), properties);
        container.setBeanName("commands");
        Gauge.builder("relation.commands.waiting", this::waiting)
                .description("Commands in this instance's partitions that it has yet to take")
                .register(meters);
        keeper = new Chore("The consumer of commands", CHECK, () -> {
            broker.createTopics(TOPIC, settings.deadLettersTopic(), settings.commandsTopic());
            container.start();
        });
    }

    private double waiting() {
        return container.metrics().values().stream()
                .flatMap(metrics -> metrics.values().stream())
                .filter(metric -> metric.metricName().name().equals("records-lag"))
                .filter(metric -> Objects.equals(metric.metricName().tags().get("topic"), container.getGroupId()))
                .mapToDouble(metric -> (double) metric.metricValue())
                .filter(Double::isFinite)
                .sum();
    }

    @Override
    public void close() {
        keeper.close();
        container.stop();
        deadLetters.close();
    }
}
