package dev.relation.core.write.rule;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.write.receipt.Message;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A change to an edge, which is refused unless the edge is at {@code ifVersion}, where that is given.
 *
 * @param message where it stood in a log, if it came from one
 */
public record Command(
        Pair pair,
        Change change,
        OptionalLong ifVersion,
        @Nullable Message message) {
    public Command(Pair pair, Change change, OptionalLong ifVersion) {
        this(pair, change, ifVersion, null);
    }

    public Command(Pair pair, Change change) {
        this(pair, change, OptionalLong.empty());
    }

    /** Tells the other user's edge of the blocks on this one. */
    public static Command noteBlock(Edge edge) {
        return new Command(edge.pair().reversed(), new Change.NoteBlock(edge));
    }
}
