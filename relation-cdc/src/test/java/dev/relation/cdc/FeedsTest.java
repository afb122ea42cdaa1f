package dev.relation.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.cdc.binlog.Transaction;
import dev.relation.cdc.binlog.UnreadableException;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FeedsTest extends FakeCluster {
    private final Mark start = shard.mark();

    @Test
    void lanesShareAnEngineAndEachGetsWhatItLacks() throws InterruptedException {
        Feeds.Reader behind = open(start);
        Transaction first = shard.write(Side.OUT, 1);
        Mark middle = shard.mark();
        Transaction second = shard.write(Side.OUT, 1);

        assertThat(read(open(middle), middle)).contains(List.of(second));
        assertThat(read(behind, start)).contains(List.of(first, second));
        assertThat(shard.runs).hasSize(1);
    }

    @Test
    void aLaneWaitsForAnEngineThatIsJustBehindItAndSkipsWhatItHolds() throws InterruptedException {
        open(start);
        shard.runs.getFirst().isStalled = true;
        shard.beatAt(start.heartbeat() + 2000);
        Mark ahead = shard.mark();
        Feeds.Reader reader = open(ahead);
        shard.runs.getFirst().isStalled = false;
        Transaction next = shard.write(Side.OUT, 1);

        assertThat(read(reader, ahead)).contains(List.of(next));
        assertThat(shard.runs).hasSize(1);
    }

    @Test
    void aLaneThatIsFarAheadStartsAnEngineAndKeepsItWhileTheOlderIsBehind() throws InterruptedException {
        open(start);
        shard.runs.getFirst().isStalled = true;
        shard.beatAt(start.heartbeat() + 2001);
        Mark ahead = shard.mark();
        Feeds.Reader reader = open(ahead);
        Transaction next = shard.write(Side.OUT, 1);

        assertThat(read(reader, ahead)).contains(List.of(next));
    }

    @Test
    void aLaneThatHasCaughtUpJoinsTheOlderEngine() throws InterruptedException {
        Transaction missed = shard.write(Side.OUT, 1);
        Mark middle = shard.mark();
        open(middle);
        Feeds.Reader late = open(start);
        assertThat(read(late, start)).contains(List.of(missed));

        shard.runs.getLast().isStalled = true;
        Transaction next = shard.write(Side.OUT, 1);
        assertThat(read(late, middle)).contains(List.of(next));
    }

    @Test
    void aLaneWhoseEngineHasEndedDoesNotSlipOntoTheBinlogOfARestoredShard() throws InterruptedException {
        Feeds.Reader waiting = open(start);
        shard.write(Side.OUT, 1);
        Mark withLostWrite = shard.mark();
        feeds.discard();
        shard.restoreTo(start);
        open(start);
        shard.write(Side.OUT, 2);
        shard.write(Side.OUT, 3);

        assertThat(read(waiting, withLostWrite)).isEmpty();
    }

    @Test
    void theShardIsAskedOnceWhetherAWriteIsVisibleAndAgainAfterARestore() throws InterruptedException {
        open(start).awaitVisible(start.gtids());
        open(start).awaitVisible(start.gtids());
        assertThat(shard.awaitedVisible).hasSize(1);

        feeds.discard();
        open(start).awaitVisible(start.gtids());
        assertThat(shard.awaitedVisible).hasSize(2);
    }

    @Test
    void aFailedEngineTellsItsReadersWhyAndIsReplaced() {
        Feeds.Reader reader = open(start);
        var failure = new IllegalStateException("lost");
        shard.runs.getFirst().failure = Optional.of(failure);
        open(start);

        assertThatThrownBy(() -> read(reader, start)).isSameAs(failure);
        assertThat(shard.runs).extracting(run -> run.isStopped).containsExactly(true, false);
    }

    @Test
    void whatAnEngineCannotReadConcernsNoCopyThatIsPastIt() throws InterruptedException {
        Feeds.Reader behind = open(start);
        shard.runs.getFirst().isStalled = true;
        shard.write(Side.OUT, 1);
        Feeds.Reader ahead = open(shard.mark());
        shard.runs.getFirst().failure = Optional.of(new UnreadableException("a bad row", null));
        feeds.sweep();

        assertThatThrownBy(() -> read(behind, start)).isInstanceOf(UnreadableException.class);
        assertThat(read(ahead, shard.mark())).isEmpty();
    }

    @Test
    void noEngineOutlivesTheClosing() {
        open(start);
        feeds.close();

        assertThatThrownBy(() -> open(start)).hasMessageContaining("stopped");
        assertThat(shard.runs).singleElement().matches(run -> run.isStopped);
    }

    @CanIgnoreReturnValue
    private Feeds.Reader open(Mark mark) {
        return feeds.open(mark, FakeShard.SCHEMA);
    }

    private static Optional<List<Transaction>> read(Feeds.Reader reader, Mark applied) throws InterruptedException {
        return reader.read(applied.gtids(), 100);
    }
}
