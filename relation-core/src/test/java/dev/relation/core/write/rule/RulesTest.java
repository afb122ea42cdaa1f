package dev.relation.core.write.rule;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.RelationKind;
import dev.relation.core.refusal.Refusal;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class RulesTest {
    private static final Pair PAIR = new Pair(1, 2);
    private static final State STRANGERS = new State(new Account(1, 0, 0, 0), Edge.absent(PAIR), false);
    private static final Change IMPORT = new Change.Import(RelationKind.FOLLOW, OptionalLong.empty());

    private final Rules rules = new Rules(1);
    private long now;

    @Test
    void aBlockWhoseVersionARestoreGaveOutAgainStillEndsTheFollow() {
        var pair = new Pair(1, 2);
        var follow =
                new Edge(pair, 4, Link.NONE.withState(FollowState.FOLLOWING, 1), Marks.NONE.withBlockedBy(false, 9));
        var block = new Edge(pair.reversed(), 9, Link.NONE.withBlocking(true, 2), Marks.NONE.withBlockAt(9));
        var recall = new Command(pair, new Change.RecallBlock(block));

        State mended = new Rules(1).apply(new State(new Account(1, 4, 1, 0), follow, false), recall, 3);

        assertThat(mended.edge()).isEqualTo(new Edge(pair, 5, Link.NONE, Marks.NONE.withBlockedBy(true, 9)));
        assertThat(new Rules(1).apply(mended, recall, 4)).isEqualTo(mended);
    }

    @Test
    void anAcceptedRequestIsAFollowSinceItsAcceptance() {
        State accepted = after(STRANGERS, new Change.Follow(true), new Change.Accept());

        assertThat(accepted.edge().link()).isEqualTo(new Link(FollowState.FOLLOWING, 2, false, 0, false, 0));
        assertThat(accepted.account()).isEqualTo(new Account(1, 2, 1, 0));
    }

    @Test
    void aCancelledRequestCannotBeAccepted() {
        assertRefused(
                Refusal.NO_REQUEST,
                () -> after(STRANGERS, new Change.Follow(true), new Change.End(), new Change.Accept()));
    }

    @Test
    void aFollowStaysOneWhenItsTargetGoesPrivate() {
        State following = after(STRANGERS, new Change.Follow(false));

        assertThat(after(following, new Change.Follow(true))).isEqualTo(following);
    }

    @Test
    void aBlockEitherWayRefusesAFollow() {
        State blocking = after(STRANGERS, new Change.Block());
        State blocked = after(STRANGERS, new Change.NoteBlock(blocking.edge()));

        assertRefused(Refusal.BLOCKED, () -> after(blocking, new Change.Follow(false)));
        assertRefused(Refusal.BLOCKED, () -> after(blocked, new Change.Follow(true)));
    }

    @Test
    void aMuteOutlivesAFollowAndABlock() {
        State state =
                after(STRANGERS, new Change.Mute(), new Change.Follow(false), new Change.Block(), new Change.Unblock());

        assertThat(state.edge().link()).isEqualTo(Link.NONE.withMuting(true, 1));
    }

    @Test
    void requestsCountTowardsTheLimitWhichOnlyAnImportPasses() {
        var full = new State(new Account(1, 1, 0, 1), Edge.absent(PAIR), false);

        assertRefused(Refusal.FOLLOW_LIMIT, () -> after(full, new Change.Follow(false)));
        assertThat(after(full, IMPORT).account().following()).isOne();
    }

    @Test
    void anImportDoesNotUndoAnUnfollow() {
        State ended = after(STRANGERS, new Change.Follow(false), new Change.End());

        assertThat(after(ended, IMPORT)).isEqualTo(ended);
    }

    @Test
    void aCommandForAnotherVersionIsRefused() {
        State again = after(STRANGERS, new Change.Follow(false), new Change.End(), new Change.Follow(false));

        assertRefused(
                Refusal.VERSION_CONFLICT,
                () -> rules.apply(again, new Command(PAIR, new Change.End(), OptionalLong.of(1)), now));
        assertThat(rules.apply(again, new Command(PAIR, new Change.End(), OptionalLong.of(3)), now)
                        .edge()
                        .link())
                .isEqualTo(Link.NONE);
    }

    @Test
    void aTouchRaisesOnlyTheVersion() {
        Edge edge =
                after(STRANGERS, new Change.Follow(false), new Change.Touch()).edge();

        assertThat(edge).isEqualTo(new Edge(PAIR, 2, Link.NONE.withState(FollowState.FOLLOWING, 1), Marks.NONE));
    }

    @Test
    void aRecallTakesBackTheMarkOfABlockThatWasLost() {
        var marked = new Edge(PAIR, 1, Link.NONE, Marks.NONE.withBlockedBy(true, 3));
        var opposite = new Edge(PAIR.reversed(), 3, Link.NONE, Marks.NONE);

        assertThat(after(new State(STRANGERS.account(), marked, false), new Change.RecallBlock(opposite))
                        .edge()
                        .marks()
                        .blockedBy())
                .isFalse();
    }

    @Test
    void newsOfTheVersionThatIsKnownAlreadyIsNoNews() {
        var marked =
                new State(STRANGERS.account(), new Edge(PAIR, 1, Link.NONE, Marks.NONE.withBlockedBy(true, 3)), false);

        assertThat(after(marked, new Change.NoteBlock(new Edge(PAIR.reversed(), 3, Link.NONE, Marks.NONE))))
                .isEqualTo(marked);
    }

    @Test
    void anAcceptanceIsTheUsersUnlessItCameByItself() {
        assertThat(new Change.Accept().cause()).isEqualTo(Cause.USER);
        assertThat(new Change.Accept(true).cause()).isEqualTo(Cause.PUBLIC);
    }

    private State after(State start, Change... changes) {
        State state = start;
        for (Change change : changes) {
            state = rules.apply(state, new Command(PAIR, change), ++now);
        }
        return state;
    }
}
