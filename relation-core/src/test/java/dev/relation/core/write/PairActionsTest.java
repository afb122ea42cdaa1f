package dev.relation.core.write;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.write.receipt.Delivery;
import dev.relation.core.write.receipt.Message;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PairActionsTest extends WriteFixture {
    @Test
    void aFollowOfAPrivateAccountIsARequestWhichItsOwnerAcceptsOrEnds() {
        privateUsers.add(BOB);
        act(BOB, Action.FOLLOW, ADA);
        assertThat(act(ADA, Action.FOLLOW, BOB).relationship()).matches(each -> each.requested() && each.followedBy());

        Written accepted = act(BOB, Action.ACCEPT, ADA);
        assertThat(accepted.pair()).isEqualTo(new Pair(ADA, BOB));
        assertThat(accepted.relationship()).matches(each -> each.following() && each.followedBy());
        assertThat(act(BOB, Action.REMOVE_FOLLOWER, ADA).relationship())
                .matches(each -> each.following() && !each.followedBy());
    }

    @Test
    void aBlockEndsBothFollowsBeforeItIsAnsweredAndItsTokenStandsForBothShards() {
        act(ADA, Action.FOLLOW, BOB);
        act(BOB, Action.FOLLOW, ADA);
        Written block = act(BOB, Action.BLOCK, ADA);

        assertThat(link(ADA, BOB)).isEqualTo(Link.NONE);
        assertThat(link(BOB, ADA).following()).isFalse();
        assertThat(block.token().points()).hasSize(2);
        assertThat(causes).containsExactly(Cause.USER, Cause.USER, Cause.USER, Cause.BLOCK);
    }

    @Test
    void aBlockThatDiedBetweenTheShardsRefusesAFollowAndIsFinishedByItsRepetition() {
        act(ADA, Action.FOLLOW, BOB);
        writer.write(new Command(new Pair(BOB, ADA), new Change.Block()));
        assertRefused(Refusal.BLOCKED, () -> act(ADA, Action.FOLLOW, BOB));

        assertThat(act(BOB, Action.BLOCK, ADA).changed()).isFalse();
        assertThat(link(ADA, BOB)).isEqualTo(Link.NONE);
    }

    @Test
    void anUnblockOfSomeoneNeverBlockedTouchesOneShard() {
        act(ADA, Action.FOLLOW, BOB);
        Written unblock = act(BOB, Action.UNBLOCK, ADA);

        assertThat(unblock.token().points()).hasSize(1);
        assertThat(unblock.relationship().followedBy()).isTrue();
    }

    @Test
    void withTheOtherShardDownAMuteWorksAndIsDescribedFromTheMirror() {
        down.add(slots.shardOf(BOB));
        for (Link theirs : List.of(Link.ofFlags(1), Link.ofFlags(2), Link.ofFlags(4))) {
            mirrored = Relationship.of(BOB, Link.NONE, theirs);

            assertThat(act(ADA, Action.MUTE, BOB).relationship())
                    .isEqualTo(Relationship.of(BOB, link(ADA, BOB), theirs));
        }
        assertThat(act(ADA, Action.UNMUTE, BOB).changed()).isTrue();
        assertRefused(Refusal.UNAVAILABLE, () -> act(ADA, Action.FOLLOW, BOB));
    }

    @Test
    void aMessageThatComesAgainDoesNotUndoALaterWrite() {
        PairCommand follow = fromLog(0);
        assertThat(actions.apply(follow).changed()).isTrue();
        act(ADA, Action.UNFOLLOW, BOB);

        assertThat(actions.apply(follow).changed()).isFalse();
        assertThat(link(ADA, BOB)).isEqualTo(Link.NONE);
    }

    @Test
    void aMessageThatWasRefusedStaysRefusedAfterTheUnblock() {
        act(BOB, Action.BLOCK, ADA);
        assertRefused(Refusal.BLOCKED, () -> actions.apply(fromLog(0)));
        act(BOB, Action.UNBLOCK, ADA);

        assertRefused(Refusal.BLOCKED, () -> actions.apply(fromLog(0)));
        assertThat(actions.apply(fromLog(1)).changed()).isTrue();
    }

    private static PairCommand fromLog(long offset) {
        return new PairCommand(Action.FOLLOW, ADA, BOB)
                .from(new Message(new Delivery(1, Map.of(0L, 5L, 1L, 5L)), offset));
    }
}
