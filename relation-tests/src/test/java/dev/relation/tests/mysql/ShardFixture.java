package dev.relation.tests.mysql;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Counter;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Truth;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.core.write.rule.Rules;
import dev.relation.counter.CounterService;
import dev.relation.mysql.MySqlCluster;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.springframework.context.ApplicationContext;

/** The write path on shards of the test class's own. No lane runs: a test delivers to the mirror by hand. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ShardFixture {
    static final Change FOLLOW = new Change.Follow(false);

    @AutoClose
    final ScratchCluster cluster = new ScratchCluster();

    final ApplicationContext beans = cluster.start();
    final SlotMap slots = beans.getBean(SlotMap.class);
    final Truth truth = beans.getBean(Truth.class);
    final MySqlCluster mysql = beans.getBean(MySqlCluster.class);
    final Counter counter = new CounterService(slots, beans.getBean(CountLedger.class));

    @AutoClose
    final EdgeWriter writer = new EdgeWriter(slots, truth, new Rules(100));

    private long lastUser;
    private long lastEpoch;

    long newUserOn(int shard) {
        do {
            lastUser++;
        } while (slots.shardOf(lastUser) != shard);
        return lastUser;
    }

    /** From a user of shard 0 to one of shard 1. */
    Pair newPair() {
        return new Pair(newUserOn(0), newUserOn(1));
    }

    Edge write(Pair pair, Change change) {
        return writer.write(new Command(pair, change)).edge();
    }

    Optional<Edge> row(Side side, Pair pair) {
        return Optional.ofNullable(beans.getBean(Tables.class)
                .table(side, slots.shards())
                .find(List.of(pair))
                .get(pair));
    }

    Replica mirrorOf(Pair pair) {
        return mysql.mirror(LaneId.mirror(slots.shardOf(pair.from()), slots.shardOf(pair.to())), counter, writer);
    }

    void deliver(Edge edge) {
        deliver(edge, mirrorOf(edge.pair()).position().orElse(null));
    }

    void deliver(Edge edge, Position from) {
        var change = new EdgeChange(Side.OUT, edge.version(), Link.NONE, edge);
        var to = new Position.Streaming(++lastEpoch, "", new Mark(0, GtidSet.EMPTY, 0), List.of());
        mirrorOf(edge.pair()).apply(new ChangeBatch(from, to, List.of(change)));
    }

    long followers(long user) {
        return counter.counts(List.of(user)).getFirst().followers();
    }
}
