package dev.relation.kafka.events;

import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import dev.relation.kafka.broker.Broker;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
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

/** A producer's run of transactions. Opening one fences any other of its name. After a failure it must be closed. */
final class Session implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.builder().build();
    private static final List<Header> HEADERS = List.of(
            new RecordHeader("content-type", "application/cloudevents+json".getBytes(StandardCharsets.US_ASCII)));

    /** Consumers of committed events wait this long for the transaction of an instance that froze. */
    private static final int TRANSACTION_MS = 15_000;

    private static final Duration POLL = Duration.ofMillis(5);
    private static final Set<TransactionState> ENDED =
            Set.of(TransactionState.EMPTY, TransactionState.COMPLETE_COMMIT, TransactionState.COMPLETE_ABORT);

    private final Broker broker;
    private final String name;
    private final TopicPartition holder;
    private final ConsumerGroupMetadata group;
    private final Producer<@Nullable String, byte[]> producer;

    /** The name is that of the transactions and of the group whose offset for {@code holder} bears the position. */
    Session(Broker broker, String name, TopicPartition holder) {
        this.broker = broker;
        this.name = name;
        this.holder = holder;
        var bytes = new ByteArrayDeserializer();
        // Only a consumer may make this, though it never connects.
        try (var member = new KafkaConsumer<>(broker.consumer(Map.of(), Map.of("group.id", name)), bytes, bytes)) {
            group = member.groupMetadata();
        }
        producer = new KafkaProducer<@Nullable String, byte[]>(
                broker.producer(Map.of("transactional.id", name, "transaction.timeout.ms", TRANSACTION_MS)),
                new StringSerializer(),
                new ByteArraySerializer());
        try {
            producer.initTransactions();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Returns once the outcome is decided, which is before the partitions and the group hear of it. */
    void commit(Position position, List<Event> events, int partitions) {
        producer.beginTransaction();
        for (Event event : events) {
            // The commit fails if any of these did.
            var _ = producer.send(new ProducerRecord<@Nullable String, byte[]>(
                    holder.topic(),
                    event.data().partition(partitions),
                    event.data().userId(),
                    JSON.writeValueAsBytes(event),
                    HEADERS));
        }
        producer.sendOffsetsToTransaction(Map.of(holder, new OffsetAndMetadata(0, position.encode())), group);
        producer.commitTransaction();
    }

    /** Waits until the coordinator is done with the last transaction. */
    TransactionDescription awaitEnd() {
        long start = System.nanoTime();
        while (true) {
            TransactionDescription last =
                    broker.ask(admin -> admin.describeTransactions(Set.of(name)).description(name));
            if (ENDED.contains(last.state())) {
                return last;
            }
            if (System.nanoTime() - start > Broker.PATIENCE.toNanos()) {
                throw RefusedException.unavailable("The transaction " + name + " is still " + last.state());
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /**
     * The partitions that never heard of the end of a transaction. A coordinator passes over one that has no leader, as
     * after a crash, and consumers of committed events then stop there until this producer ends another transaction in it.
     */
    List<Integer> hanging(TransactionDescription ended, int partitions) {
        List<TopicPartition> all = IntStream.range(0, partitions)
                .mapToObj(number -> new TopicPartition(holder.topic(), number))
                .toList();
        return broker.ask(admin -> admin.describeProducers(all).all()).entrySet().stream()
                .filter(partition -> partition.getValue().activeProducers().stream()
                        .anyMatch(state -> state.producerId() == ended.producerId()
                                && state.currentTransactionStartOffset().isPresent()))
                .map(partition -> partition.getKey().partition())
                .toList();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
