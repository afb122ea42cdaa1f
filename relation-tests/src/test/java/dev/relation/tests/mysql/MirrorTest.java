package dev.relation.tests.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.count.Stats;
import dev.relation.core.write.job.Job;
import dev.relation.core.write.job.JobStore;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Rules;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MirrorTest extends ShardFixture {
    @Test
    void anUnfollowDeliveredTwiceCountsOnce() {
        Pair pair = newPair();
        Stats before = counter.totals(1);
        deliver(write(pair, FOLLOW));
        deliver(write(new Pair(newUserOn(0), pair.to()), FOLLOW));
        Edge unfollow = write(pair, new Change.End());

        deliver(unfollow);
        deliver(unfollow);

        assertThat(beans.getBean(Snapshots.class).heads(List.of(pair.to()), Side.IN))
                .containsEntry(pair.to(), new Snapshots.Head(3, 1));
        assertThat(counter.totals(1).minus(before)).isEqualTo(new Stats(1, 1));
    }

    @Test
    void aBatchFromAFormerHolderOfTheLaneChangesNothing() {
        Pair pair = newPair();
        Edge follow = write(pair, FOLLOW);
        deliver(follow);
        Position former = mirrorOf(pair).position().orElseThrow();
        deliver(write(pair, new Change.End()));

        assertThatThrownBy(() -> deliver(follow, former)).isInstanceOf(FencedException.class);
        assertThatThrownBy(() -> deliver(follow, null)).isInstanceOf(FencedException.class);
        assertThat(followers(pair.to())).isZero();
    }

    @Test
    void aBlockWhoseRequestDiedBetweenTheShardsIsFinishedByTheMirror() {
        Pair pair = newPair();
        write(pair.reversed(), FOLLOW);

        deliver(write(pair, new Change.Block()));

        assertThat(row(Side.OUT, pair.reversed()).map(Edge::link)).contains(Link.NONE);
        assertThatThrownBy(() -> write(pair.reversed(), FOLLOW))
                .hasMessage(Rules.blocked().getMessage());
    }

    @Test
    void aBlockEndsTheFollowEvenIfOnlyItsUnblockIsDeliveredAndDoesSoOnce() {
        Pair pair = newPair();
        write(pair.reversed(), FOLLOW);
        Edge block = write(pair, new Change.Block());

        deliver(write(pair, new Change.Unblock()));
        assertThat(row(Side.OUT, pair.reversed()).map(Edge::link)).contains(Link.NONE);

        Edge again = write(pair.reversed(), FOLLOW);
        deliver(block);
        assertThat(row(Side.OUT, pair.reversed())).contains(again);
    }

    @Test
    void aRebuildThatWakesLateTakesBackNoBlock() {
        Pair pair = newPair();
        Edge read = write(pair, FOLLOW);
        deliver(write(pair, new Change.Block()));

        var marker = Position.Rebuilding.anew();
        assertThatThrownBy(() -> mirrorOf(pair)
                        .apply(new ChangeBatch(
                                marker, marker, List.of(new EdgeChange(Side.OUT, read.version(), Link.NONE, read)))))
                .isInstanceOf(FencedException.class);

        assertThatThrownBy(() -> write(pair.reversed(), FOLLOW))
                .hasMessage(Rules.blocked().getMessage());
    }

    @Test
    void aRebuildTakesBackABlockThatAFailoverHasLost() {
        Pair pair = newPair();
        deliver(write(pair, new Change.Block()));
        cluster.sql(0)
                .run("DELETE FROM following WHERE from_id = %1$d; DELETE FROM account WHERE user_id = %1$d"
                        .formatted(pair.from()));

        Replica mirror = mirrorOf(pair);
        var marker = Position.Rebuilding.anew();
        mirror.apply(new ChangeBatch(mirror.position().orElseThrow(), marker, List.of()));
        mirror.apply(
                new ChangeBatch(marker, marker, List.of(new EdgeChange(Side.OUT, 0, Link.NONE, Edge.absent(pair)))));
        deliver(Edge.absent(pair));

        assertThat(write(pair.reversed(), FOLLOW).link().following()).isTrue();
        deliver(write(pair, new Change.Block()));
        assertThat(row(Side.OUT, pair.reversed()).map(Edge::link)).contains(Link.NONE);
    }

    @Test
    void aRequestThatReachesAnAccountThatHasGonePublicQueuesItsAcceptance() {
        Pair toPublic = newPair();
        Pair toPrivate = newPair();
        truth.setPrivate(toPrivate.to(), true);

        Stream.of(toPublic, toPrivate).forEach(pair -> deliver(write(pair, new Change.Follow(true))));

        assertThat(beans.getBean(JobStore.class).pending(1, null, 10))
                .extracting(Job::kind, Job::user)
                .containsExactly(tuple(Job.Kind.ACCEPT_REQUESTS, toPublic.to()));
    }

    @Test
    void aPurgeTakesOldTombstonesFromBothTablesAndKeepsAllThatHadToDoWithABlock() {
        Pair old = newPair();
        Pair recent = newPair();
        Pair live = newPair();
        Pair muted = newPair();
        Pair unblocked = newPair();
        Stream.of(old, recent, live).forEach(pair -> deliver(write(pair, FOLLOW)));
        Stream.of(old, recent).forEach(pair -> deliver(write(pair, new Change.End())));
        deliver(write(muted, new Change.Mute()));
        Stream.of(new Change.Block(), new Change.Unblock()).forEach(change -> deliver(write(unblocked, change)));
        cluster.select("UPDATE following SET changed_at = 0 WHERE from_id <> " + recent.from());

        mysql.origins().forEach(Origin::renewLease);
        mysql.purgeTombstones();

        for (Side side : Side.values()) {
            assertThat(row(side, old)).isEmpty();
            assertThat(List.of(recent, live, muted, unblocked))
                    .allMatch(pair -> row(side, pair).isPresent());
        }
        assertThat(row(Side.OUT, unblocked.reversed())).isPresent();
        assertThat(write(old, FOLLOW).version()).isEqualTo(3);
    }
}
