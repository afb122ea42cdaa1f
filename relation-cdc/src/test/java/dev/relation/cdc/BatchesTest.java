package dev.relation.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.cdc.binlog.Transaction;
import dev.relation.cdc.binlog.UnreadableException;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.PersonChange;
import dev.relation.core.lane.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BatchesTest extends FakeCluster {
    private final Position.Streaming start = at(shard.mark());
    private final Mark mirror = shards.get(1).mark();

    @Test
    void onlyACacheHearsOfTheFollowerTable() {
        List<Transaction> mirrored = List.of(shard.write(Side.IN, 2), relay(1, Optional.of(mirror)));

        assertThat(step(Copy.NEO4J, start, mirrored)).isEmpty();
        Batches.Step step = step(Copy.REDIS, start, mirrored).orElseThrow();
        assertThat(step.changes()).hasSize(2);
        assertThat(step.relayed()).containsExactly(mirror);
        assertThat(step.mark()).isEqualTo(shard.mark());
    }

    @Test
    void onlyAnOutletHearsOfNames() {
        var renamed = List.of(new PersonChange(1, 0));
        List<Transaction> naming = List.of(shard.commit(List.of(), renamed, 0, Map.of(), Set.of()));

        assertThat(step(Copy.REDIS, start, naming)).isEmpty();
        assertThat(step(Copy.SEARCH, start, naming).orElseThrow().people()).isEqualTo(renamed);
    }

    @Test
    void thePositionStopsAtTheLastTransactionThatConcernsTheCopy() {
        Transaction beat = shard.beatAt(start.mark().heartbeat() + 5);
        Transaction slowClock = shard.beatAt(1);
        Transaction named =
                shard.commit(FakeShard.changes(Side.OUT, 1), List.of(new PersonChange(1, 0)), 0, Map.of(), Set.of());
        Mark expected = shard.mark();

        assertThat(step(Copy.SEARCH, start, List.of(beat, slowClock, named, shard.write(Side.IN, 1)))
                        .orElseThrow()
                        .mark())
                .isEqualTo(expected);
    }

    @Test
    void aCacheTakesANewEpochWhenAMirrorEndsItsRebuild() {
        var from = new Position.Streaming(1, "first", start.mark(), List.of(mirror));
        assertThat(relayed(from, 1, Optional.of(mirror)).epoch()).isOne();

        Position.Streaming rebuilding = relayed(from, 1, Optional.empty());
        assertThat(rebuilding.relayed()).isEmpty();
        assertThat(rebuilding.epoch()).isOne();
        assertThat(relayed(rebuilding, 1, Optional.of(mirror)).epoch()).isNotEqualTo(1);
    }

    @Test
    void theFirstMirrorOfAShardWithNoSlotsDropsNothing() {
        layout = layout.with("c");

        assertThat(relayed(start, 2, Optional.of(shards.get(2).mark())).epoch()).isOne();
    }

    @Test
    void aLostFollowerTableConcernsOnlyACache() {
        List<Transaction> emptied = List.of(shard.commit(List.of(), List.of(), 0, Map.of(), Set.of(Side.IN)));

        assertThat(step(Copy.NEO4J, start, emptied)).isEmpty();
        assertThatThrownBy(() -> step(Copy.REDIS, start, emptied)).isInstanceOf(UnreadableException.class);
    }

    @Test
    void onlyACacheStartsWithTheMarksOfTheMirrors() {
        assertThat(new Batches(Copy.LOCAL, slots).start(shard.checkpoint())).isEqualTo(shard.checkpoint());
        assertThat(new Batches(Copy.NEO4J, slots).start(shard.checkpoint()).relayed())
                .isEmpty();
    }

    private Position.Streaming relayed(Position.Streaming from, int source, Optional<Mark> mark) {
        return step(Copy.REDIS, from, List.of(relay(source, mark)))
                .orElseThrow()
                .to("first");
    }

    private Transaction relay(int source, Optional<Mark> mark) {
        return shard.commit(List.of(), List.of(), 0, Map.of(source, mark), Set.of());
    }

    private Optional<Batches.Step> step(Copy copy, Position.Streaming from, List<Transaction> transactions) {
        return new Batches(copy, slots).step(from, transactions);
    }
}
