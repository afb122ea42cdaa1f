package dev.relation.kafka.events;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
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

    /** The consumer only reads the position, for which it waits until transactions have settled. An admin client does not. */
    private record Session(Producer<@Nullable String, byte[]> producer, Consumer<byte[], byte[]> member) {}

    private final Broker broker;
    private final LaneId lane;
    private final Counter published;
    private final String topic;
    private final String name;
    private final TopicPartition holder;
    private final ReentrantLock turn = new ReentrantLock();
    private @Nullable Session session;

    /** How many partitions the topic had when the rebuild under way began. */
    private volatile int partitions;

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
        return position(broker.ask(admin -> admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata()));
    }

    @Override
    public void apply(ChangeBatch batch) {
        advance(batch);
    }

    /** The position notes how many partitions it uses. More would break the order of a slot, so they wait for a reset. */
    @Override
    @CanIgnoreReturnValue
    public Position advance(ChangeBatch batch) {
        if (batch.to() instanceof Position.Rebuilding) {
            broker.createTopics(Map.of(), topic);
            partitions = Objects.requireNonNull(broker.ask(
                                    admin -> admin.describeTopics(Set.of(topic)).allTopicNames())
                            .get(topic))
                    .partitions()
                    .size();
        }
        int used = batch.from() instanceof Position.Streaming from ? Integer.parseInt(from.note()) : partitions;
        Position to = batch.to() instanceof Position.Streaming streaming
                ? streaming.withNote(Integer.toString(used))
                : batch.to();
        // An erasure comes last, so that nothing of the user's own begins after it.
        publish(
                batch.from(),
                to,
                used,
                Stream.concat(
                        batch.changes().stream().flatMap(Event::of),
                        batch.people().stream().flatMap(Event::of)));
        return to;
    }

    /** Publishes a part of the rebuild that this publisher has begun. */
    void publish(Position.Rebuilding marker, IntFunction<Stream<Event>> forPartitions) {
        int used = partitions;
        publish(marker, marker, used, forPartitions.apply(used));
    }

    @Override
    public void close() {
        // A lane that is still waiting for Kafka holds the turn, and goes with the JVM.
        if (turn.tryLock()) {
            try {
                end();
            } finally {
                turn.unlock();
            }
        }
    }

    /** Publishes the events and moves the position, both or neither. */
    private void publish(@Nullable Position from, Position to, int used, Stream<Event> events) {
        turn.lock();
        try {
            Session open = open();
            if (!position(open.member().committed(Set.of(holder), Broker.PATIENCE))
                    .equals(Optional.ofNullable(from))) {
                throw new FencedException(lane);
            }
            send(open, to, used, events.toList());
        } catch (FencedException e) {
            throw e;
        } catch (RuntimeException e) {
            // Whatever became of the transaction, the next producer settles it, and the position then tells.
            end();
            throw RefusedException.unavailable("kafka did not take the events", e);
        } finally {
            turn.unlock();
        }
    }

    private void send(Session open, Position to, int used, List<Event> events) {
        var producer = open.producer();
        producer.beginTransaction();
        for (Event event : events) {
            // The commit fails if any of these did.
            var _ = producer.send(new ProducerRecord<@Nullable String, byte[]>(
                    topic,
                    event.data().partition(used),
                    event.data().userId(),
                    JSON.writeValueAsBytes(event),
                    HEADERS));
        }
        producer.sendOffsetsToTransaction(
                Map.of(holder, new OffsetAndMetadata(0, to.encode())),
                open.member().groupMetadata());
        producer.commitTransaction();
        published.increment(events.size());
    }

    /** An operator who resets the offsets of this group leaves no note. */
    private Optional<Position> position(Map<TopicPartition, OffsetAndMetadata> offsets) {
        return Optional.ofNullable(offsets.get(holder))
                .map(OffsetAndMetadata::metadata)
                .filter(note -> !note.isEmpty())
                .map(Position::parse);
    }

    private Session open() {
        if (session == null) {
            broker.createTopics(Map.of(), topic);
            var bytes = new ByteArrayDeserializer();
            session = new Session(
                    new KafkaProducer<@Nullable String, byte[]>(
                            broker.producer(Map.of("transactional.id", name, "transaction.timeout.ms", TRANSACTION_MS)),
                            new StringSerializer(),
                            new ByteArraySerializer()),
                    new KafkaConsumer<>(
                            broker.consumer(
                                    Map.of("retry.backoff.ms", 5),
                                    Map.of(
                                            "group.id",
                                            name,
                                            "enable.auto.commit",
                                            false,
                                            "allow.auto.create.topics",
                                            false)),
                            bytes,
                            bytes));
            session.producer().initTransactions();
        }
        return Objects.requireNonNull(session);
    }

    private void end() {
        Session open = session;
        session = null;
        if (open != null) {
            open.producer().close(Duration.ZERO);
            open.member().close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
