package dev.relation.tests.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.edge.Pair;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What arrives late from the old owner, after a hand-over that the test makes step by step. */
class HandOverTest extends MoveFixture {
    private Layout announced;

    @Test
    void theOldOwnersLateChangeUndoesNoNewerOne() {
        Pair pair = handOverWithMirrorBehind();

        instance.writer.write(new Command(pair, new Change.End()));
        barrier.await(lane -> lane.source() == 2, PATIENCE);
        stuck.clear();
        catchUp();

        assertThat(instance.counter.counts(List.of(pair.to())).getFirst().followers())
                .isZero();
    }

    @Test
    void aRebuildOfTheOldOwnersLaneLosesNoChangeOfThoseWhoLeft() {
        Pair pair = handOverWithMirrorBehind();

        board.force(lanes.replica(LaneId.mirror(0, 1)), Position.Rebuilding.anew());
        stuck.clear();
        catchUp();

        assertThat(instance.counter.counts(List.of(pair.to())).getFirst().followers())
                .isOne();
    }

    @Test
    void aMoverThatSleptThroughAHandOverDropsNoNote() {
        Pair pair = handOverWithMirrorBehind();
        cluster.sql(0).run("INSERT INTO departure (user_id, other_id) VALUES (%d, -1)".formatted(pair.to()));

        assertThatThrownBy(() -> instance.moves.catchUp(announced)).isInstanceOf(RefusedException.class);

        assertThat(cluster.sql(0).run("SELECT id FROM departure")).hasSize(1);
    }

    /** Gives a follow by a user who has left the first shard, which the second shard's follower table has yet to get. */
    private Pair handOverWithMirrorBehind() {
        sharding.add(ADMIN, cluster.spareUrl());
        instance.moves.publish(instance.slots.shards());
        catchUp();
        announced = instance.slots.layout();
        var pair = new Pair(
                LongStream.range(0, USERS)
                        .filter(announced::isLeaving)
                        .findFirst()
                        .orElseThrow(),
                LongStream.range(0, USERS)
                        .filter(user -> announced.shardOf(user) == 1)
                        .findFirst()
                        .orElseThrow());
        stuck.add(LaneId.mirror(0, 1));
        instance.writer.write(new Command(pair, ShardFixture.FOLLOW));
        await().pollInterval(Duration.ofMillis(1))
                .until(() -> !instance.moves.catchUp(announced)
                        && instance.moves.copyMore(announced).isEmpty());
        Layout holding = announced.in(Layout.Phase.HOLDING);
        instance.moves.replace(announced, holding);
        instance.moves.publish(instance.slots.shards());
        instance.moves.replace(holding, holding.handedOver());
        instance.moves.publish(instance.slots.shards());
        return pair;
    }
}
