package dev.relation.tests.streaming;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Streams;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.RelationKind;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.rule.Change;
import dev.relation.core.rule.Command;
import dev.relation.core.service.Imports;
import dev.relation.core.service.Operations;
import dev.relation.core.service.Writes;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.write.Action;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Written;
import dev.relation.stack.member.Member;
import dev.relation.tests.SharedStack;
import dev.relation.tests.contract.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.record.internal.FileRecords;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class EventsTest {
    private final Backend backend = new Backend();
    private final long ada = backend.newUserOn(0);
    private final long grace = backend.newUserOn(1);
    private Topic topic;

    @BeforeEach
    void listen() {
        sync();
        topic = new Topic("relation.events");
    }

    @AfterEach
    void close() {
        topic.close();
    }

    @Test
    void eachRealTransitionIsOneEventInOrder() {
        Written follow = backend.act(ada, Action.FOLLOW, grace);
        Stream.of(Action.FOLLOW, Action.MUTE, Action.MUTE, Action.UNMUTE, Action.UNFOLLOW, Action.UNFOLLOW)
                .forEach(action -> backend.act(ada, action, grace));
        backend.bean(Writes.class).setPrivate(Backend.ADMIN, grace, true);
        backend.act(ada, Action.FOLLOW, grace);
        backend.act(grace, Action.REMOVE_FOLLOWER, ada);
        backend.act(ada, Action.FOLLOW, grace);
        backend.act(grace, Action.ACCEPT, ada);
        backend.act(grace, Action.FOLLOW, ada);
        backend.act(grace, Action.BLOCK, ada);
        backend.act(grace, Action.UNBLOCK, ada);

        List<JsonNode> events = events();
        assertThat(story(events, ada))
                .containsExactly(
                        "followed by user",
                        "muted by user",
                        "unmuted by user",
                        "unfollowed by user",
                        "requested by user",
                        "unrequested by user",
                        "requested by user",
                        "followed by user, accepted",
                        "unfollowed by block");
        assertThat(story(events, grace))
                .containsExactly("followed by user", "unfollowed by block", "blocked by user", "unblocked by user");
        assertThat(events).map(event -> event.required("id")).doesNotHaveDuplicates();
        JsonNode first = of(events, ada).findFirst().orElseThrow();
        assertThat(first.required("specversion").asString()).isEqualTo("1.0");
        assertThat(first.required("time").asString()).matches(".{19}\\.\\d{3}Z");
        assertThat(first.at("/data/relationId").asString())
                .isEqualTo(follow.pair().relationId().toString());
        assertThat(first.at("/data/otherId").stringValue()).isEqualTo(Long.toString(grace));
        assertThat(first.at("/data/version").asLong()).isEqualTo(follow.version());
    }

    @Test
    void importsAndErasuresAreMarkedAndRepairsAreSilent() {
        backend.importFans(List.of(ada), grace);
        backend.bean(EdgeWriter.class).write(new Command(new Pair(ada, grace), new Change.Touch()));
        backend.bean(Operations.class).rebuild(Backend.ADMIN, "redis");
        backend.bean(Writes.class).erase(Backend.ADMIN, grace);
        backend.bean(Writes.class).erase(Backend.ADMIN, grace);

        List<JsonNode> events = events();
        assertThat(story(events, ada)).containsExactly("followed by import", "unfollowed by erasure");
        assertThat(story(events, grace)).containsExactly("erased by erasure");
        assertThat(events).hasSize(3);
    }

    @Test
    void anImportedRequestThatIsAcceptedByItselfNotifiesNobody() {
        backend.bean(Imports.class)
                .add(
                        Backend.ADMIN,
                        Imports.Shipment.of(
                                List.of(new Imports.Fact(RelationKind.REQUEST, ada, grace, OptionalLong.empty()))));

        assertThat(story(events(), ada)).containsExactly("requested by import", "followed by public, accepted");
    }

    @Test
    void addedPartitionsWaitForAResetAndAQuickRunOfTransactionsIsNeverFenced() {
        try (var admin = Topic.admin()) {
            Futures.await(
                    admin.createPartitions(Map.of("relation.events", NewPartitions.increaseTo(13)))
                            .all(),
                    Duration.ofSeconds(10),
                    "Adding");
        }
        Replica lane = backend.bean(Lanes.class).replica(LaneId.of(Copy.KAFKA, 0));
        sync();
        assertThat(((Position.Streaming) lane.position().orElseThrow()).note()).isEqualTo("12");

        Position hold = Position.Loading.lasting(Duration.ofMinutes(1));
        backend.bean(LaneBoard.class).force(lane, hold);
        for (int i = 0; i < 50; i++) {
            lane.apply(new ChangeBatch(hold, hold, List.of()));
        }
        backend.bean(Operations.class).rebuild(Backend.ADMIN, "kafka");
        sync();
        assertThat(((Position.Streaming) lane.position().orElseThrow()).note()).isEqualTo("13");

        // The other tests expect the usual number.
        deleteTopic();
    }

    @Test
    void aReplayOfTheBinlogRepeatsTheIds() {
        Replica lane = backend.bean(Lanes.class).replica(LaneId.of(Copy.KAFKA, 0));
        Position before = lane.position().orElseThrow();
        backend.act(ada, Action.FOLLOW, grace);
        List<JsonNode> first = of(events(), ada).toList();

        backend.bean(LaneBoard.class).force(lane, before);

        assertThat(of(events(), ada)).hasSize(1).isEqualTo(first);
    }

    @Test
    void nothingWaitsForKafkaAndNothingIsLost() {
        Member kafka = SharedStack.get().member("kafka");
        backend.act(ada, Action.FOLLOW, grace);
        kafka.freeze();
        try {
            backend.act(ada, Action.UNFOLLOW, grace);
            List.of("redis", "neo4j", "search")
                    .forEach(copy -> backend.bean(Operations.class).sync(Backend.ADMIN, copy));
            kafka.kill();
            backend.act(ada, Action.MUTE, grace);
            backend.bean(Writes.class).erase(Backend.ADMIN, ada);
        } finally {
            kafka.start();
        }

        assertThat(story(events().stream().distinct().toList(), ada))
                .filteredOn(event -> !event.endsWith("by erasure") || event.startsWith("erased"))
                .containsExactly("followed by user", "unfollowed by user", "muted by user", "erased by erasure");
    }

    @Test
    void aTransactionWhoseEndACrashedBrokerNeverWroteBlocksNeitherLaneNorConsumer() throws IOException {
        Member kafka = SharedStack.get().member("kafka");
        backend.act(ada, Action.FOLLOW, grace);
        sync();
        sync();
        kafka.kill();
        try {
            cutAtLastMarker("relation.events-" + SlotMap.slotOf(ada) % 12);
            cutAtLastMarker("__consumer_offsets-0");
        } finally {
            kafka.start();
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
        sync();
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
            Futures.await(admin.deleteTopics(List.of("relation.events")).all(), Duration.ofSeconds(10), "Deleting");
        }
        sync();
    }

    private List<JsonNode> events() {
        sync();
        // A consumer sees a transaction a moment after it has been committed, and at the latest once the next has.
        sync();
        return topic.read().stream()
                .map(record -> JsonMapper.shared().readTree(record.value()))
                .toList();
    }

    private void sync() {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .ignoreException(RefusedException.class)
                .untilAsserted(backend::sync);
    }

    private static Stream<JsonNode> of(List<JsonNode> events, long user) {
        return events.stream()
                .filter(event -> event.at("/data/userId").asString("").equals(Long.toString(user)));
    }

    private static List<String> story(List<JsonNode> events, long user) {
        return of(events, user)
                .map(event -> event.required("type").asString().replace("relation.", "") + " by "
                        + event.at("/data/cause").asString()
                        + (event.get("data").has("accepted") ? ", accepted" : ""))
                .toList();
    }
}
