package dev.relation.kafka.commands;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.hash.Hashing;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.BatchResult;
import dev.relation.core.service.Intake;
import dev.relation.core.write.PairCommand;
import dev.relation.core.write.receipt.Delivery;
import dev.relation.core.write.receipt.Message;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.listener.BatchAcknowledgingMessageListener;
import org.springframework.kafka.support.Acknowledgment;

/** Applies what one poll brought before the next is made, so a burst stays in Kafka. */
final class CommandListener implements BatchAcknowledgingMessageListener<byte[], byte[]> {
    private static final Logger log = LoggerFactory.getLogger(CommandListener.class);
    private static final int MAX_BYTES = 4096;
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Intake intake;
    private final CommandReader reader;
    private final DeadLetters deadLetters;
    private final MeterRegistry meters;
    private final AtomicBoolean isPaused = new AtomicBoolean();

    CommandListener(Intake intake, CommandReader reader, DeadLetters deadLetters, MeterRegistry meters) {
        this.intake = intake;
        this.reader = reader;
        this.deadLetters = deadLetters;
        this.meters = meters;
        count(0, 0);
    }

    @Override
    public void onMessage(List<ConsumerRecord<byte[], byte[]>> messages, @Nullable Acknowledgment acknowledgment) {
        Objects.requireNonNull(acknowledgment);
        try {
            apply(messages);
        } catch (RuntimeException e) {
            if (!isPaused.getAndSet(true)) {
                log.warn("Commands wait in Kafka: {}", e.toString());
            }
            // All of them come again, and the receipts pass over those that got through.
            acknowledgment.nack(0, PAUSE);
            return;
        }
        if (isPaused.getAndSet(false)) {
            log.info("Commands are being taken from Kafka again");
        }
        acknowledgment.acknowledge();
    }

    private void apply(List<ConsumerRecord<byte[], byte[]>> messages) {
        Map<Integer, Delivery> deliveries = messages.stream()
                .collect(groupingBy(
                        ConsumerRecord::partition,
                        Collectors.collectingAndThen(Collectors.toList(), CommandListener::delivery)));
        List<BatchResult.Item> results = intake.apply(messages.stream()
                .<Supplier<PairCommand>>map(message -> () -> read(message.value())
                        .from(new Message(
                                Objects.requireNonNull(deliveries.get(message.partition())), message.offset())))
                .toList());
        List<DeadLetters.Letter> letters = new ArrayList<>();
        for (int i = 0; i < messages.size(); i++) {
            if (results.get(i) instanceof BatchResult.Refused(RefusedException reason)) {
                letters.add(new DeadLetters.Letter(messages.get(i), reason));
            }
        }
        deadLetters.send(letters);
        count(messages.size() - letters.size(), letters.size());
    }

    private PairCommand read(byte @Nullable [] value) {
        if (value == null) {
            throw RefusedException.invalid("command", "is required");
        }
        if (value.length > MAX_BYTES) {
            throw new RefusedException(
                    Refusal.TOO_LARGE, "A message holds one command, of at most " + MAX_BYTES + " bytes");
        }
        return reader.read(value);
    }

    private static Delivery delivery(List<ConsumerRecord<byte[], byte[]>> ofPartition) {
        ConsumerRecord<byte[], byte[]> first = ofPartition.getFirst();
        // Stored receipts depend on this name, so it can never change.
        long log = Hashing.farmHashFingerprint64()
                        .hashString(first.topic() + "-" + first.partition(), StandardCharsets.UTF_8)
                        .asLong()
                >>> 1;
        return new Delivery(
                log, ofPartition.stream().collect(Collectors.toMap(ConsumerRecord::offset, ConsumerRecord::timestamp)));
    }

    private void count(int applied, int refused) {
        meters.counter("relation.commands", "outcome", "applied").increment(applied);
        meters.counter("relation.commands", "outcome", "refused").increment(refused);
    }
}
