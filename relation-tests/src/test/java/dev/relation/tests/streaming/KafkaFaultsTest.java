package dev.relation.tests.streaming;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.service.Writes;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.write.Action;
import dev.relation.kafka.broker.Broker;
import dev.relation.tests.Outage;
import dev.relation.tests.SharedStack;
import dev.relation.tests.contract.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.FileRecords;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class KafkaFaultsTest extends EventsFixture {
    @Test
    void addedPartitionsWaitForAResetAndAQuickRunOfTransactionsIsNeverFenced() {
        try (var admin = Topic.admin()) {
            Futures.await(
                    admin.createPartitions(Map.of("relation.events", NewPartitions.increaseTo(13)))
                            .all(),
                    Duration.ofMinutes(1),
                    "Adding");
        }
        Replica lane = backend.bean(Lanes.class).replica(LaneId.of(Copy.KAFKA, 0));
        backend.sync();
        assertThat(((Position.Streaming) lane.position().orElseThrow()).note()).startsWith("12@");

        Position hold = Position.Loading.lasting(Duration.ofMinutes(1));
        backend.bean(LaneBoard.class).force(lane, hold);
        for (int i = 0; i < 50; i++) {
            lane.apply(new ChangeBatch(hold, hold, List.of()));
        }
        backend.bean(Operations.class).rebuild(Backend.ADMIN, "kafka");
        backend.sync();
        assertThat(((Position.Streaming) lane.position().orElseThrow()).note()).startsWith("13@");

        // The other tests expect the usual number.
        deleteTopic();
    }

    @Test
    void nothingWaitsForKafkaAndNothingIsLost() {

        backend.act(ada, Action.FOLLOW, grace);
        try (var outage = new Outage()) {
            outage.freeze("kafka");
            backend.act(ada, Action.UNFOLLOW, grace);
            List.of("redis", "neo4j", "search")
                    .forEach(copy -> backend.bean(Operations.class).sync(Backend.ADMIN, copy));
            outage.kill("kafka");
            backend.act(ada, Action.MUTE, grace);
            backend.bean(Writes.class).erase(Backend.ADMIN, ada);
        }

        assertThat(story(events().stream().distinct().toList(), ada))
                .filteredOn(event -> !event.endsWith("by erasure") || event.startsWith("erased"))
                .containsExactly("followed by user", "unfollowed by user", "muted by user", "erased by erasure");
    }

    @Test
    void aTransactionWhoseEndACrashedBrokerNeverWroteBlocksNeitherLaneNorConsumer() throws IOException {

        backend.act(ada, Action.FOLLOW, grace);
        backend.sync();
        backend.sync();
        try (var outage = new Outage()) {
            outage.kill("kafka");
            cutAtLastMarker("relation.events-" + SlotMap.slotOf(ada) % 12);
            cutAtLastMarker("__consumer_offsets-0");
        }

        List<JsonNode> events = events();
        assertThat(story(events, ada)).containsExactly("followed by user");
        assertThat(events)
                .map(event -> event.required("type").asString())
                .containsExactly("relation.followed", "relation.filler");
    }

    @Test
    void aDeletedTopicBeginsAgainWithAResetAndASnapshotThatIsTheGraph() {
        backend.act(ada, Action.FOLLOW, grace);
        backend.act(ada, Action.MUTE, grace);
        long gone = backend.newUser();
        backend.bean(Writes.class).erase(Backend.ADMIN, gone);
        backend.sync();
        deleteTopic();
        topic.close();
        topic = new Topic("relation.events").fromTheStart();

        List<JsonNode> events = events();
        assertThat(story(events, ada)).containsExactly("followed by snapshot", "muted by snapshot");
        assertThat(story(events, gone)).containsExactly("erased by snapshot");
        Set<Integer> reset = new HashSet<>();
        Set<Pair> follows = new HashSet<>();
        for (JsonNode event : events) {
            JsonNode data = event.required("data");
            data.path("slots").forEach(slot -> reset.add(slot.asInt()));
            assertThat(!data.has("slot") || reset.contains(data.get("slot").asInt()))
                    .isTrue();
            if (event.required("type").asString().equals("relation.followed")) {
                follows.add(new Pair(
                        data.required("userId").asLong(),
                        data.required("otherId").asLong()));
            }
        }
        assertThat(reset).hasSize(SlotMap.SLOTS);
        assertThat(follows)
                .isEqualTo(backend.bean(Tables.class)
                        .table(Side.OUT, List.of(0, 1))
                        .walk()
                        .flatMap(List::stream)
                        .filter(edge -> edge.link().following())
                        .map(Edge::pair)
                        .collect(toSet()));
    }

    /** A transaction leaves that position only if it spans the deletion, which a test cannot arrange. */
    @Test
    void aPositionThatOutlivesItsTopicDoesNotSpareTheNewOneItsSnapshot() {
        backend.act(ada, Action.FOLLOW, grace);
        backend.sync();
        Replica lane = backend.bean(Lanes.class).replica(LaneId.of(Copy.KAFKA, 0));
        var old = new OffsetAndMetadata(0, lane.position().orElseThrow().encode());
        deleteTopic();
        backend.sync();
        backend.bean(LaneBoard.class).force(lane, Position.Loading.lasting(Duration.ofMinutes(1)));
        topic.close();
        topic = new Topic("relation.events");

        try (var admin = Topic.admin()) {
            var offsets = Map.of(new TopicPartition("relation.events", 0), old);
            Futures.await(
                    admin.alterConsumerGroupOffsets("relation.events.mysql-0", offsets)
                            .all(),
                    Duration.ofMinutes(1),
                    "Setting");
        }

        assertThat(story(events(), ada)).containsExactly("followed by snapshot");
    }

    @Test
    void aMissingTopicIsNoFailure() {
        assertThat(backend.bean(Broker.class).describe("no.such.topic")).isEmpty();
    }

    /** A kill leaves a log like this only if it meets a commit, which a test cannot arrange. */
    private static void cutAtLastMarker(String partition) throws IOException {
        try (var files = Files.list(SharedStack.get().home().resolve("kafka/data", partition));
                var log = FileRecords.open(files.filter(file -> file.toString().endsWith(".log"))
                        .max(Comparator.naturalOrder())
                        .orElseThrow()
                        .toFile())) {
            log.truncateTo(Streams.findLast(Streams.stream(log.batches()).filter(batch -> batch.isControlBatch()))
                    .orElseThrow()
                    .position());
        }
    }

    private void deleteTopic() {
        try (var admin = Topic.admin()) {
            Futures.await(admin.deleteTopics(List.of("relation.events")).all(), Duration.ofMinutes(1), "Deleting");
        }
        backend.sync();
    }
}
