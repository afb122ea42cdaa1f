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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One shard's lane to the topic. Its position is the note on an offset that it commits for that topic, in the same
 * transaction as the events. So the position goes when the topic does. Kafka has no compare-and-set, but opening a
 * producer fences any other of that name, and the position cannot move behind the back of one that is still open.
 */
final class Publisher implements Replica, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Publisher.class);

    private final Broker broker;
    private final LaneId lane;
    private final Counter published;
    private final String topic;
    private final String name;
    private final TopicPartition holder;
    private final ReentrantLock turn = new ReentrantLock();
    private @Nullable Session session;

    /** The topic as it was when the rebuild under way began. */
    private volatile Spread begun = Spread.NOWHERE;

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

    /** It does not wait for a transaction under way. An operator who resets the group's offsets leaves no note. */
    @Override
    public Optional<Position> position() {
        var offsets = broker.ask(admin -> admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata());
        return Optional.ofNullable(offsets.get(holder))
                .map(OffsetAndMetadata::metadata)
                .filter(note -> !note.isEmpty())
                .map(Position::parse)
                .filter(position -> !(position instanceof Position.Streaming streaming) || isOfThisTopic(streaming));
    }

    /** A transaction that is under way while the topic is deleted and made again carries its position into the new one. */
    private boolean isOfThisTopic(Position.Streaming position) {
        String noted = Spread.parse(position.note()).topicId();
        return broker.describe(topic)
                .map(Spread::over)
                .filter(now -> now.topicId().equals(noted))
                .isPresent();
    }

    @Override
    public void apply(ChangeBatch batch) {
        advance(batch);
    }

    @Override
    @CanIgnoreReturnValue
    public Position advance(ChangeBatch batch) {
        if (batch.to() instanceof Position.Rebuilding) {
            broker.createTopics(Map.of(), topic);
            begun = broker.describe(topic)
                    .map(Spread::over)
                    .orElseThrow(() -> RefusedException.unavailable("The topic " + topic + " is not there yet"));
        }
        Spread spread = batch.from() instanceof Position.Streaming from ? Spread.parse(from.note()) : begun;
        Position to =
                batch.to() instanceof Position.Streaming streaming ? streaming.withNote(spread.note()) : batch.to();
        // An erasure comes last, so that nothing of the user's own begins after it.
        publish(
                batch.from(),
                to,
                spread.partitions(),
                Stream.concat(
                        batch.changes().stream().flatMap(Event::of),
                        batch.people().stream().flatMap(Event::of)));
        return to;
    }

    /** Publishes a part of the rebuild that this publisher has begun. */
    void publish(Position.Rebuilding marker, IntFunction<Stream<Event>> forPartitions) {
        int used = begun.partitions();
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
            TransactionDescription last = open.awaitEnd();
            requireAt(from);
            List<Integer> hanging = open.hanging(last, used);
            if (!hanging.isEmpty()) {
                log.warn("Kafka left a transaction of {} open in partitions {}, which will be ended", name, hanging);
                // Its events share the fate of the next transaction there. Should that be aborted, a reset covers them.
                open.commit(Position.Rebuilding.anew(), List.of(), used);
            }
            List<Event> news = events.toList();
            open.commit(
                    to,
                    Stream.concat(hanging.stream().map(Event::filler), news.stream())
                            .toList(),
                    used);
            published.increment(news.size());
            if (!(to instanceof Position.Streaming)) {
                // Kafka can lose a position in the same way. That only replays a batch, but it would call off a reset.
                open.awaitEnd();
                requireAt(to);
            }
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

    private void requireAt(@Nullable Position expected) {
        if (!position().equals(Optional.ofNullable(expected))) {
            throw new FencedException(lane);
        }
    }

    private Session open() {
        if (session == null) {
            broker.createTopics(Map.of(), topic);
            session = new Session(broker, name, holder);
        }
        return session;
    }

    private void end() {
        Session open = session;
        session = null;
        if (open != null) {
            open.close();
        }
    }
}
