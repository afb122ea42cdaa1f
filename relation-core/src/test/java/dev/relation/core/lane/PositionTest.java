package dev.relation.core.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PositionTest {
    private static final Mark MARK =
            new Mark(1, GtidSet.parse(new UUID(0, 1) + ":1-9:tag:2," + new UUID(0, 2) + ":4"), 77);

    @Test
    void aPositionSurvivesItsText() {
        for (Position position : List.of(
                Position.Rebuilding.anew(),
                new Position.Streaming(5, "abc", MARK, List.of()),
                new Position.Streaming(5, "abc", MARK, List.of()).withNote("a=b,c=d"),
                new Position.Streaming(Long.MAX_VALUE, "abc", MARK, List.of(new Mark(0, GtidSet.EMPTY, 0), MARK)))) {
            assertThat(Position.parse(position.encode())).isEqualTo(position);
        }
    }

    @Test
    void theBoardPrefersWhatALanePostsToASlowAnswerFromItsCopy() {
        var board = new LaneBoard();
        LaneId lane = LaneId.graph(1);
        var newer = new Position.Streaming(5, "abc", MARK, List.of());

        board.refresh(new Replica() {
            @Override
            public LaneId lane() {
                return lane;
            }

            @Override
            public Optional<Position> position() {
                board.post(lane, newer);
                return Optional.of(Position.Rebuilding.anew());
            }

            @Override
            public void apply(ChangeBatch batch) {}
        });

        assertThat(board.position(lane)).contains(newer);
    }
}
