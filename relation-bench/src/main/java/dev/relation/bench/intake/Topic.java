package dev.relation.bench.intake;

import static java.util.stream.Collectors.toMap;

import dev.relation.bench.load.Calls;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.request.Follow;
import dev.relation.stack.plan.Endpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** Relation's topic of commands, and how far its consumers have come with the latest burst. */
final class Topic implements AutoCloseable {
    /** Also the name of the group. */
    private static final String COMMANDS = "relation.commands";

    private static final String DEAD = COMMANDS + ".dead";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** A burst's offsets in one partition, without the end. */
    private record Span(long start, long end) {
        Span with(Span later) {
            return new Span(start, later.end);
        }

        long before(long offset) {
            return Math.clamp(offset, start, end) - start;
        }
    }

    private final Endpoint broker;
    private final Admin admin;
    private final Map<TopicPartition, Span> burst = new ConcurrentHashMap<>();
    private long committed;
    private Instant moved = Instant.now();

    Topic(Endpoint broker) {
        this.broker = broker;
        this.admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
    }

    /** Writes a burst in one transaction. Consumers see none of it until the commit, and then find all of it waiting. */
    void release(Supplier<Follow> follows, int messages) throws InterruptedException {
        awaitTopics();
        burst.clear();
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.address(),
                "transactional.id",
                "bench",
                "transaction.timeout.ms",
                600_000,
                "batch.size",
                256 * 1024,
                "linger.ms",
                100);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            for (int sent = 0; sent < messages; sent++) {
                // A message that fails makes the commit fail.
                var _ = producer.send(message(follows.get()), (written, _) -> note(written));
            }
            producer.commitTransaction();
        } catch (KafkaException e) {
            throw new WrongAnswer("Kafka did not take the burst: " + e);
        }
        committed = 0;
        moved = Instant.now();
    }

    /** How many of the burst the group has committed. Throws once that has stood still for too long. */
    long committed() throws InterruptedException {
        long now = Calls.await(admin.listConsumerGroupOffsets(COMMANDS).partitionsToOffsetAndMetadata(), PATIENCE)
                .entrySet()
                .stream()
                .mapToLong(each -> burst.getOrDefault(each.getKey(), new Span(0, 0))
                        .before(each.getValue().offset()))
                .sum();
        if (now > committed) {
            committed = now;
            moved = Instant.now();
        } else if (Instant.now().isAfter(moved.plus(PATIENCE))) {
            throw new WrongAnswer("Relation stopped taking commands after " + now);
        }
        return now;
    }

    void requireNoDeadLetters() throws InterruptedException {
        var description = Calls.await(admin.describeTopics(Set.of(DEAD)).allTopicNames(), PATIENCE);
        Map<TopicPartition, OffsetSpec> ends = description.values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .collect(toMap(partition -> new TopicPartition(DEAD, partition.partition()), _ -> OffsetSpec.latest()));
        long letters = Calls.await(admin.listOffsets(ends).all(), PATIENCE).values().stream()
                .mapToLong(end -> end.offset())
                .sum();
        if (letters > 0) {
            throw new WrongAnswer(letters + " commands went to " + DEAD);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private void awaitTopics() throws InterruptedException {
        Instant limit = Instant.now().plus(PATIENCE);
        while (!Calls.await(admin.listTopics().names(), PATIENCE).containsAll(Set.of(COMMANDS, DEAD))) {
            if (Instant.now().isAfter(limit)) {
                throw new WrongAnswer("Relation did not create its topics");
            }
            Thread.sleep(100);
        }
    }

    private void note(RecordMetadata written) {
        burst.merge(
                new TopicPartition(COMMANDS, written.partition()),
                new Span(written.offset(), written.offset() + 1),
                Span::with);
    }

    private static ProducerRecord<String, String> message(Follow follow) {
        String user = Long.toString(follow.graph().id(follow.user()));
        return new ProducerRecord<>(
                COMMANDS,
                user,
                "{\"action\":\"follow\",\"userId\":\"" + user + "\",\"otherId\":\""
                        + follow.graph().id(follow.other()) + "\"}");
    }
}
