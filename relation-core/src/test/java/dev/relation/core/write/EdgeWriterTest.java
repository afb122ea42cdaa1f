package dev.relation.core.write;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Pair;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.util.List;
import org.junit.jupiter.api.Test;

class EdgeWriterTest extends WriteFixture {
    private static final Command FOLLOW = new Command(new Pair(ADA, BOB), new Change.Follow(false));

    @Test
    void eachCommandIsDecidedOnWhatTheOneBeforeItLeft() {
        var end = new Command(FOLLOW.pair(), new Change.End());
        List<Outcome> outcomes = writer.writeAll(List.of(FOLLOW, FOLLOW, end, FOLLOW));

        assertThat(outcomes).map(Outcome::orThrow).map(Outcome.Done::changed).containsExactly(true, false, true, true);
        assertThat(outcomes).map(each -> each.orThrow().edge().version()).containsExactly(1L, 1L, 2L, 3L);
        assertThat(causes).hasSize(3);
    }

    @Test
    void aCommandThatChangesNothingStillGetsAToken() {
        writer.write(FOLLOW);

        assertThat(writer.write(FOLLOW).token().points()).hasSize(1);
    }

    @Test
    void anAccountThatAnotherInstanceHasLockedIsTriedAgainForASecond() {
        locked.add(ADA, 3);
        assertThat(writer.write(FOLLOW).changed()).isTrue();

        locked.add(ADA, 1_000_000);
        assertRefused(Refusal.UNAVAILABLE, () -> writer.write(FOLLOW)).hasMessage("The account is busy");
    }

    @Test
    void eitherUsersErasureRefusesAFollow() {
        erased.add(BOB);

        assertRefused(Refusal.ERASED, () -> act(ADA, Action.FOLLOW, BOB));
        assertRefused(Refusal.ERASED, () -> act(BOB, Action.FOLLOW, ADA));
    }

    @Test
    void aDeadShardRefusesOnlyItsOwnCommands() {
        down.add(slots.shardOf(ADA));
        assertThat(writer.isIdle()).isTrue();

        assertThat(writer.writeAll(List.of(FOLLOW, new Command(FOLLOW.pair().reversed(), FOLLOW.change()))))
                .hasExactlyElementsOfTypes(Outcome.Refused.class, Outcome.Done.class);
        assertThat(writer.isIdle()).isFalse();
    }
}
