package dev.relation.kafka.events;

import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.kafka.broker.Broker;
import io.micrometer.core.instrument.Counter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * One shard's lane to the topic. Its position is the note on an offset that it commits for that topic, in the same
 * transaction as the events. So the position goes when the topic does. Kafka has no compare-and-set, but opening a
 * producer fences any other of that name, and the position cannot move behind the back of one that is still open.
 */
final class Publisher implements Replica, AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.builder().build();
    private static final List<Header> HEADERS = List.of(
            new RecordHeader("content-type", "application/cloudevents+json".getBytes(StandardCharsets.US_ASCII)));

    /** Consumers of committed events wait this long for the transaction of an instance that froze. */
    private static final int TRANSACTION_MS = 15_000;

    private record Session(Producer<@Nullable String, byte[]> producer, ConsumerGroupMetadata group) {}

    private final Broker broker;
    private final LaneId lane;
    private final Counter published;
    private final String topic;
    private final String name;
    private final TopicPartition holder;
    private final ReentrantLock turn = new ReentrantLock();
    private volatile @Nullable Session session;

    Publisher(Broker broker, int source, Counter published) {
        this.broker = broker;
        this.published = published;
        lane = LaneId.of(Copy.KAFKA, source);
        topic = broker.settings().eventsTopic();
        name = topic + ".mysql-" + source;
        holder = new TopicPartition(topic, 0);
    }

    @Override
    public LaneId lane() {
        return lane;
    }

    /** It does not wait for a transaction under way, whose owner may be dead. */
    @Override
    public Optional<Position> position() {
        return read(false);
    }

    @Override
    public void apply(ChangeBatch batch) {
        publish(
                batch.from(),
                batch.to(),
                _ -> Stream.concat(
                        batch.people().stream().flatMap(Event::of),
                        batch.changes().stream().flatMap(Event::of)));
    }

    /** Publishes the events for a topic of that many partitions, and moves the position, both or neither. */
    void publish(@Nullable Position from, Position to, IntFunction<Stream<Event>> events) {
        turn.lock();
        try {
            Session open = open();
            if (!read(true).equals(Optional.ofNullable(from))) {
                throw new FencedException(lane);
            }
            send(open, to, events);
        } catch (FencedException e) {
            throw e;
        } catch (RuntimeException e) {
            // Whatever became of the transaction, the next producer settles it, and the position then tells.
            close();
            throw RefusedException.unavailable("kafka did not take the events", e);
        } finally {
            turn.unlock();
        }
    }

    private void send(Session open, Position to, IntFunction<Stream<Event>> events) {
        var producer = open.producer();
        int partitions = producer.partitionsFor(topic).size();
        List<Event> all = events.apply(partitions).toList();
        producer.beginTransaction();
        for (Event event : all) {
            // The commit fails if any of these did.
            var _ = producer.send(new ProducerRecord<@Nullable String, byte[]>(
                    topic,
                    event.data().partition(partitions),
                    event.data().userId(),
                    JSON.writeValueAsBytes(event),
                    HEADERS));
        }
        producer.sendOffsetsToTransaction(Map.of(holder, new OffsetAndMetadata(0, to.encode())), open.group());
        producer.commitTransaction();
        published.increment(all.size());
    }

    private Optional<Position> read(boolean settled) {
        var options = new ListConsumerGroupOffsetsOptions().requireStable(settled);
        OffsetAndMetadata stored = broker.ask(
                        admin -> admin.listConsumerGroupOffsets(name, options).partitionsToOffsetAndMetadata())
                .get(holder);
        // An operator who resets the offsets of this group leaves no note.
        return Optional.ofNullable(stored)
                .map(OffsetAndMetadata::metadata)
                .filter(note -> !note.isEmpty())
                .map(Position::parse);
    }

    private Session open() {
        Session open = session;
        if (open == null) {
            broker.createTopics(Map.of(), topic);
            var bytes = new ByteArrayDeserializer();
            try (var member = new KafkaConsumer<>(broker.consumer(Map.of(), Map.of("group.id", name)), bytes, bytes)) {
                var settings =
                        broker.producer(Map.of("transactional.id", name, "transaction.timeout.ms", TRANSACTION_MS));
                open = new Session(
                        new KafkaProducer<@Nullable String, byte[]>(
                                settings, new StringSerializer(), new ByteArraySerializer()),
                        member.groupMetadata());
            }
            session = open;
            open.producer().initTransactions();
        }
        return open;
    }

    @Override
    public void close() {
        Session open = session;
        session = null;
        if (open != null) {
            open.producer().close(Duration.ZERO);
        }
    }
}
