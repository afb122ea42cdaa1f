package dev.relation.tests.mysql;

import dev.relation.cdc.Replication;
import dev.relation.core.access.Caller;
import dev.relation.core.edge.Pair;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.reconcile.History;
import dev.relation.core.reconcile.Rebuilds;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Call;
import dev.relation.core.service.admin.Sharding;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.shard.move.MoveStore;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Counter;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Truth;
import dev.relation.core.write.rule.Rules;
import dev.relation.counter.CounterService;
import dev.relation.mysql.MySqlCluster;
import dev.relation.tests.Proxies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.context.ApplicationContext;

/** Two shards become three, with real lanes, and with a graph and a topic that only note the changes that they are sent. */
abstract class MoveFixture {
    /** An outlet that the core has never heard of. */
    static final Copy JOURNAL = new Copy("journal", Copy.Kind.LOG);

    static final Call ADMIN = Call.of(new Caller.Admin(), null, null);
    static final int USERS = 300;
    static final Duration PATIENCE = Duration.ofSeconds(60);

    final ScratchCluster cluster = new ScratchCluster();
    final Instance instance = new Instance();
    final LaneBoard board = new LaneBoard();
    final Map<Pair, List<Long>> versionsSent = new ConcurrentHashMap<>();
    final Map<Pair, List<Long>> published = new ConcurrentHashMap<>();
    final List<Integer> resets = new CopyOnWriteArrayList<>();
    final Lanes lanes = new Lanes(
            instance.mysql::origins,
            Set.of(Copy.FOLLOWER, Copy.NEO4J, JOURNAL),
            lane -> sticky(
                    lane.copy().equals(Copy.FOLLOWER)
                            ? instance.mysql.mirror(lane, instance.counter, instance.writer)
                            : new End(lane)));
    final Barrier barrier = new Barrier(lanes, board);
    private final Rebuilds rebuilds = new Rebuilds(
            instance.slots, instance.beans.getBean(Tables.class), null, instance.counter, List.of(), new History());
    private final Replication replication = new Replication(
            instance.slots,
            lanes,
            board,
            (replica, marker) -> {
                if (replica.lane().copy().equals(Copy.FOLLOWER)) {
                    rebuilds.rebuild(replica, marker);
                } else if (replica.lane().copy().equals(JOURNAL)) {
                    resets.add(replica.lane().source());
                }
            },
            Duration.ofSeconds(2),
            true);
    final Sharding sharding = new Sharding(instance.slots, instance.moves);
    final List<AutoCloseable> running = new ArrayList<>();
    final Set<LaneId> stuck = ConcurrentHashMap.newKeySet();

    /** One that runs no lanes hears of a move only when it reads or writes. */
    final class Instance {
        final ApplicationContext beans = cluster.start();
        final SlotMap slots = beans.getBean(SlotMap.class);
        final MySqlCluster mysql = beans.getBean(MySqlCluster.class);
        final MoveStore moves = beans.getBean(MoveStore.class);
        final Truth truth = beans.getBean(Truth.class);
        final Counter counter = new CounterService(slots, beans.getBean(CountLedger.class));
        final EdgeWriter writer = new EdgeWriter(slots, truth, new Rules(10_000));
    }

    private final class End implements Replica {
        private final LaneId lane;
        private volatile Optional<Position> position = Optional.empty();

        End(LaneId lane) {
            this.lane = lane;
        }

        @Override
        public LaneId lane() {
            return lane;
        }

        @Override
        public Optional<Position> position() {
            return position;
        }

        @Override
        public synchronized void apply(ChangeBatch batch) {
            if (!position.equals(Optional.ofNullable(batch.from()))) {
                throw new FencedException(lane);
            }
            batch.changes()
                    .forEach(change -> (lane.copy().equals(JOURNAL) ? published : versionsSent)
                            .computeIfAbsent(change.after().pair(), _ -> new CopyOnWriteArrayList<>())
                            .add(change.sequence()));
            position = Optional.of(batch.to());
        }
    }

    @BeforeEach
    void start() {
        replication.start();
        catchUp();
    }

    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable each : running) {
            each.close();
        }
        replication.close();
        instance.writer.close();
        cluster.close();
    }

    private Replica sticky(Replica real) {
        return Proxies.before(Replica.class, real, (method, _) -> {
            if (method.equals("advance") && stuck.contains(real.lane())) {
                throw RefusedException.unavailable("The lane is stuck");
            }
        });
    }

    void catchUp() {
        barrier.await(lane -> !lane.copy().isOutlet() || stuck.isEmpty(), PATIENCE);
    }
}
