package dev.relation.core.write.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import org.junit.jupiter.api.Test;

class BlockDuringErasureTest {
    private static final Pair PAIR = new Pair(1, 2);
    private static final Command NEWS = Command.noteBlock(
            new Edge(PAIR.reversed(), 5, Link.NONE.withBlocking(true, 10), Marks.NONE.withBlockAt(5)));

    private final Rules rules = new Rules(10);

    @Test
    void aBlockEndsAFollowThatTheErasureHasNotReached() {
        var follow = new Edge(PAIR, 1, Link.NONE.withState(FollowState.FOLLOWING, 3), Marks.NONE);

        State after = rules.apply(new State(new Account(1, 1, 1, 0), follow, true), NEWS, 20);

        assertThat(after.edge()).isEqualTo(new Edge(PAIR, 2, Link.NONE, Marks.NONE));
        assertThat(after.account().following()).isZero();
    }

    @Test
    void lateNewsOfABlockBringsNoErasedRowBack() {
        var erased = new State(new Account(1, 2, 0, 0), Edge.absent(PAIR), true);

        assertThat(rules.apply(erased, NEWS, 20)).isEqualTo(erased);
    }
}
