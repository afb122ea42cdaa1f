package dev.relation.mysql.mapper;

import static dev.relation.mysql.mapper.Tuples.bit;

import com.google.common.primitives.Longs;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import org.jspecify.annotations.Nullable;

/** A row of {@code following} or {@code follower}. */
public record EdgeRow(
        long fromId,
        long toId,
        long version,
        int state,
        long since,
        boolean blocking,
        @Nullable Long blockingSince,
        boolean muting,
        @Nullable Long mutingSince,
        @Nullable Long blockVersion,
        boolean blockedBy,
        @Nullable Long blockedByVersion,
        int undone) {
    Edge toEdge() {
        return new Edge(
                new Pair(fromId, toId),
                version,
                new Link(
                        FollowState.ofCode(state), since, blocking, orZero(blockingSince), muting, orZero(mutingSince)),
                new Marks(orZero(blockVersion), blockedBy, orZero(blockedByVersion), undone));
    }

    /** The values for {@link EdgeMapper#saveFollowing}. */
    public static long[] following(Edge edge, long now) {
        Marks marks = edge.marks();
        return Longs.concat(common(edge), new long[] {
            onlyIf(marks.blockVersion() > 0, marks.blockVersion()),
            bit(marks.blockedBy()),
            onlyIf(marks.blockedByVersion() > 0, marks.blockedByVersion()),
            marks.undone(),
            now
        });
    }

    /** The values for {@link EdgeMapper#saveFollowers}. */
    public static long[] follower(Edge edge, long sequence) {
        return Longs.concat(common(edge), new long[] {sequence});
    }

    private static long[] common(Edge edge) {
        Link link = edge.link();
        return new long[] {
            edge.pair().from(),
            edge.pair().to(),
            edge.version(),
            link.state().code(),
            link.since(),
            bit(link.blocking()),
            onlyIf(link.blocking(), link.blockingSince()),
            bit(link.muting()),
            onlyIf(link.muting(), link.mutingSince())
        };
    }

    private static long onlyIf(boolean holds, long value) {
        return holds ? value : Tuples.NULL;
    }

    private static long orZero(@Nullable Long value) {
        return value == null ? 0 : value;
    }
}
