package dev.relation.drill.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Event;
import dev.relation.drill.history.Published;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Write;
import dev.relation.stack.host.StackException;
import dev.relation.stack.plan.Endpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The service's topics, as an app and an operator use them. */
public final class Topics implements AutoCloseable {
    private static final String EVENTS = "relation.events";
    private static final String DEAD_LETTERS = Write.QUEUE + ".dead";
    private static final String GROUP = Write.QUEUE;
    private static final Duration READ_LIMIT = Duration.ofMinutes(2);

    private final String broker;
    private final KafkaProducer<String, String> producer;

    public Topics(Endpoint kafka) {
        broker = kafka.address();
        // It holds a command through any outage, and keeps what it knows of the topic, so that a send never waits.
        producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        broker,
                        "delivery.timeout.ms",
                        Integer.MAX_VALUE,
                        "metadata.recovery.strategy",
                        "none"),
                new StringSerializer(),
                new StringSerializer());
    }

    /** Gives no word of whether it arrived. */
    void send(Command command) {
        var message = Map.of(
                "action", command.action().name().toLowerCase(Locale.ROOT),
                "userId", "" + command.user(),
                "otherId", "" + command.other());
        String pair = command.user() + ":" + command.other();
        var _ = producer.send(
                new ProducerRecord<>(Write.QUEUE, pair, JsonMapper.shared().writeValueAsString(message)));
    }

    /** Sets the service's consumers back to the first command, and waits until they are as far as they were. */
    public void rewindCommands() throws InterruptedException {
        try (var client = AdminClient.create(Map.of("bootstrap.servers", broker))) {
            Map<TopicPartition, Long> before = offsets(client);
            Optional<String> obstacle = Admin.await(() -> rewind(client, before));
            if (obstacle.isEmpty()) {
                obstacle = Admin.await(() -> {
                    Map<TopicPartition, Long> now = offsets(client);
                    return before.entrySet().stream()
                            .filter(was -> now.getOrDefault(was.getKey(), 0L) < was.getValue())
                            .findFirst()
                            .map(was -> "the consumers have not come back to " + was);
                });
            }
            if (obstacle.isPresent()) {
                throw new StackException("could not have the commands delivered again: " + obstacle.get());
            }
        }
    }

    Published read() {
        return new Published(
                all(EVENTS).stream()
                        .map(message -> JsonMapper.shared().readTree(message.value()))
                        .filter(event -> !event.required("type").asString().equals("relation.filler"))
                        .map(Topics::event)
                        .toList(),
                all(DEAD_LETTERS).stream().map(Topics::deadLetter).toList());
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    /** Only an empty group can be set back, and a member that was put out may come back first. */
    private static Optional<String> rewind(AdminClient client, Map<TopicPartition, Long> offsets)
            throws InterruptedException {
        try {
            client.removeMembersFromConsumerGroup(GROUP, new RemoveMembersFromConsumerGroupOptions())
                    .all()
                    .get();
        } catch (ExecutionException e) {
            // It may have been empty already. If it is not, the next call says so.
        }
        try {
            client.alterConsumerGroupOffsets(GROUP, Maps.transformValues(offsets, _ -> new OffsetAndMetadata(0)))
                    .all()
                    .get();
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(String.valueOf(e.getCause()));
        }
    }

    private static Map<TopicPartition, Long> offsets(AdminClient client) throws InterruptedException {
        try {
            return Maps.transformValues(
                    client.listConsumerGroupOffsets(GROUP)
                            .partitionsToOffsetAndMetadata()
                            .get(),
                    OffsetAndMetadata::offset);
        } catch (ExecutionException e) {
            throw new StackException("could not read the offsets of " + GROUP + ": " + e.getCause(), e);
        }
    }

    private List<ConsumerRecord<String, String>> all(String topic) {
        // To a reader of what is committed, a topic seems to end before a transaction whose marker is on its way.
        try (var scout = consumer("read_uncommitted");
                var reader = consumer("read_committed")) {
            Map<TopicPartition, Long> ends = scout.endOffsets(scout.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
            reader.assign(ends.keySet());
            List<ConsumerRecord<String, String>> messages = new ArrayList<>();
            long start = Span.now();
            while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
                if (Span.since(start).millis() > READ_LIMIT.toMillis()) {
                    throw new StackException("could not read " + topic + " to its end");
                }
                reader.poll(Duration.ofMillis(100)).forEach(messages::add);
            }
            return messages;
        }
    }

    private KafkaConsumer<String, String> consumer(String isolation) {
        return new KafkaConsumer<>(
                Map.of("bootstrap.servers", broker, "isolation.level", isolation, "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer());
    }

    private static Event event(JsonNode event) {
        JsonNode data = event.required("data");
        String id = event.required("id").asString();
        String type = event.required("type").asString().replace("relation.", "");
        return switch (type) {
            case "reset" ->
                new Event.Reset(
                        id,
                        1000 * Json.millis(event, "time"),
                        data.required("slots")
                                .valueStream()
                                .map(JsonNode::asInt)
                                .toList());
            case "erased" -> new Event.Erased(id, Json.userOf(data));
            default ->
                new Event.Change(
                        id,
                        type,
                        Json.userOf(data),
                        Long.parseLong(data.required("otherId").asString()),
                        data.required("slot").asInt(),
                        data.required("version").asLong(),
                        data.hasNonNull("since") ? Json.millis(data, "since") : 0,
                        data.path("accepted").asBoolean(false));
        };
    }

    private static String deadLetter(ConsumerRecord<String, String> message) {
        return Arrays.stream(message.headers().toArray())
                .map(header -> header.key() + "=" + new String(header.value(), UTF_8))
                .collect(Collectors.joining(", ", message.value() + " with ", ""));
    }
}
