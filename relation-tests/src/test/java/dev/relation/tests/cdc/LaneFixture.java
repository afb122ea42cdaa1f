package dev.relation.tests.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Maps;
import dev.relation.cdc.Replication;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Origin;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.tests.Proxies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Each test starts with one shard that is streaming to three copies. */
abstract class LaneFixture {
    final RecordingReplica mirror = new RecordingReplica(LaneId.mirror(0, 0));
    final RecordingReplica cache = new RecordingReplica(LaneId.of(Copy.REDIS, 0));
    final RecordingReplica graph = new RecordingReplica(LaneId.of(Copy.NEO4J, 0));
    final List<RecordingReplica> copies = List.of(mirror, cache, graph);
    private final List<Replication> started = new ArrayList<>();

    ScratchShard shard;
    Origin origin;

    /** The methods of the origin that fail for the instance that was started last. */
    Set<String> cutOff;

    LaneBoard board;
    Replication replication;

    @BeforeEach
    void startStreaming() {
        shard = new ScratchShard();
        startInstance();
        awaitCaughtUp(copies);
        // The first time, a checkpoint may have been enough.
        awaitCaughtUp(copies);
    }

    @AfterEach
    void stopEverything() {
        copies.forEach(RecordingReplica::thaw);
        shard.server().start();
        started.forEach(Replication::close);
        shard.close();
    }

    void startInstance() {
        startInstance(shard.origin);
    }

    void startInstance(Origin real) {
        origin = real;
        cutOff = ConcurrentHashMap.newKeySet();
        board = new LaneBoard();
        replication = replicate(failing(real, cutOff), copies, board, true);
        started.add(replication);
        replication.start();
    }

    static Replication replicate(Origin from, List<RecordingReplica> to, LaneBoard board, boolean takesLeases) {
        Map<LaneId, RecordingReplica> byLane = Maps.uniqueIndex(to, RecordingReplica::lane);
        var lanes = new Lanes(
                () -> List.of(from),
                byLane.keySet().stream().map(LaneId::copy).collect(Collectors.toSet()),
                byLane::get);
        return new Replication(
                SlotMap.even(8),
                lanes,
                board,
                (replica, marker) -> ((RecordingReplica) replica).rebuild(marker),
                Duration.ofSeconds(1),
                takesLeases);
    }

    private static Origin failing(Origin real, Set<String> methods) {
        return Proxies.before(Origin.class, real, (method, _) -> {
            if (methods.contains(method)) {
                throw RefusedException.unavailable("The shard is cut off");
            }
        });
    }

    /** Until a heartbeat from after the call has reached them. */
    void awaitCaughtUp(List<RecordingReplica> which) {
        long now = System.currentTimeMillis();
        await().ignoreException(RefusedException.class).until(() -> {
            origin.beat();
            return which.stream()
                    .map(RecordingReplica::streaming)
                    .allMatch(position -> position != null && position.mark().heartbeat() > now);
        });
    }

    /** Every copy gets the versions from 1 to {@code last}, once each and in order, with no rebuild but its first. */
    void assertAllStream(long last) {
        awaitCaughtUp(copies);
        for (RecordingReplica copy : copies) {
            assertThat(copy.sequences()).as("%s", copy.lane()).isEqualTo(range(1, last));
            assertThat(copy.rebuilds()).as("%s", copy.lane()).isOne();
        }
    }

    /** Each engine has a thread that is named for its shard and its server id. */
    static long engines() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("mysql-0-\\d+"))
                .count();
    }

    static List<Long> range(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }
}
