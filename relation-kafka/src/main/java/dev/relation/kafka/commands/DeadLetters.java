package dev.relation.kafka.commands;

import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import dev.relation.kafka.broker.Broker;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;

/** The topic of messages that were refused for good. */
final class DeadLetters implements AutoCloseable {
    /** A letter too large for its topic would hold up every command behind it. */
    private static final int MAX_BYTES = 16 * 1024;

    record Letter(ConsumerRecord<byte[], byte[]> message, RefusedException reason) {}

    private final String topic;
    private final DefaultKafkaProducerFactory<byte[], byte[]> producers;
    private final KafkaTemplate<byte[], byte[]> template;

    DeadLetters(Broker broker) {
        topic = broker.settings().deadLettersTopic();
        producers = new DefaultKafkaProducerFactory<>(
                broker.producer(Map.of()), new ByteArraySerializer(), new ByteArraySerializer());
        producers.setPhysicalCloseTimeout(1);
        template = new KafkaTemplate<>(producers);
        // The library's own would log each message that it could not send.
        template.setProducerListener(null);
    }

    /** Returns once Kafka has them all. */
    void send(List<Letter> letters) {
        letters.stream()
                .map(letter -> template.send(record(letter)))
                .toList()
                .forEach(sent -> Futures.await(sent, Broker.PATIENCE, "Kafka"));
    }

    @SuppressWarnings("NullAway") // Kafka takes a null for a key or a value.
    private ProducerRecord<byte[], byte[]> record(Letter letter) {
        ConsumerRecord<byte[], byte[]> message = letter.message();
        var record = new ProducerRecord<>(topic, cut(message.key()), cut(message.value()));
        Map.of(
                        "relation-code", letter.reason().refusal().code(),
                        "relation-reason", letter.reason().getMessage(),
                        "relation-partition", Integer.toString(message.partition()),
                        "relation-offset", Long.toString(message.offset()))
                .forEach((name, text) -> record.headers().add(name, text.getBytes(StandardCharsets.UTF_8)));
        return record;
    }

    private static byte @Nullable [] cut(byte @Nullable [] bytes) {
        return bytes == null || bytes.length <= MAX_BYTES ? bytes : Arrays.copyOf(bytes, MAX_BYTES);
    }

    @Override
    public void close() {
        producers.destroy();
    }
}
