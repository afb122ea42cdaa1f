package dev.relation.core.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PositionTest {
    private static final Mark MARK =
            new Mark(1, GtidSet.parse(new UUID(0, 1) + ":1-9:tag:2," + new UUID(0, 2) + ":4"), 77);

    @Test
    void aPositionSurvivesItsText() {
        for (Position position : List.of(
                Position.Rebuilding.anew(),
                new Position.Loading(9),
                new Position.Streaming(5, "abc", MARK, List.of()),
                new Position.Streaming(5, "abc", MARK, List.of()).withNote("a=b,c=d"),
                new Position.Streaming(Long.MAX_VALUE, "abc", MARK, List.of(new Mark(0, GtidSet.EMPTY, 0), MARK)))) {
            assertThat(Position.parse(position.encode())).isEqualTo(position);
        }
    }

    @Test
    void whatARebuildReadIsKeptUntilTheMarkHasPassedIt() {
        var position = new Position.Streaming(5, "abc", MARK, List.of());
        GtidSet ahead = GtidSet.parse(new UUID(0, 1) + ":1-10");

        assertThat(Position.parse(position.withSeen(ahead).encode()))
                .isEqualTo(new Position.Streaming(5, "abc", MARK, List.of(), "", ahead));
        assertThat(position.withSeen(MARK.gtids())).isEqualTo(position);
    }

    @Test
    void aRelayedMarkIsFoundByItsSource() {
        var position = new Position.Streaming(5, "abc", MARK, List.of(MARK));

        assertThat(position.relayedFrom(1)).isEqualTo(MARK);
        assertThat(position.relayedFrom(0)).isNull();
    }
}
