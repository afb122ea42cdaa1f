package dev.relation.tests.streaming;

import static org.awaitility.Awaitility.await;

import dev.relation.tests.SharedStack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads a topic of the shared Kafka, as a user's consumer would. */
final class Topic implements AutoCloseable {
    private final KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
            Map.of(
                    "bootstrap.servers",
                    address(),
                    "isolation.level",
                    "read_committed",
                    "fetch.max.wait.ms",
                    20,
                    "auto.offset.reset",
                    "earliest"),
            new StringDeserializer(),
            new StringDeserializer());

    private final List<TopicPartition> partitions;

    /** From its present end. */
    Topic(String name) {
        partitions = await().until(() -> consumer.partitionsFor(name), found -> !found.isEmpty()).stream()
                .map(partition -> new TopicPartition(name, partition.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
    }

    static String address() {
        return SharedStack.get().plan().kafka().address();
    }

    static Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", address()));
    }

    Topic fromTheStart() {
        consumer.seekToBeginning(partitions);
        return this;
    }

    /** All that is committed now, and was not read before. */
    List<ConsumerRecord<String, String>> read() {
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        var ends = consumer.endOffsets(partitions);
        await().pollInterval(Duration.ofMillis(1)).until(() -> {
            consumer.poll(Duration.ofMillis(20)).forEach(records::add);
            return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
        });
        return records;
    }

    @Override
    public void close() {
        consumer.close();
    }
}
