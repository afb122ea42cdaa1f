package dev.relation.mysql.mapper;

import static dev.relation.mysql.mapper.Tuples.bit;

import com.google.common.primitives.Longs;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;

/** A row of {@code following} or {@code follower}. */
public record EdgeRow(
        long fromId,
        long toId,
        long version,
        int state,
        long since,
        boolean blocking,
        long blockingSince,
        boolean muting,
        long mutingSince,
        long blockVersion,
        boolean blockedBy,
        long blockedByVersion,
        int undone) {
    Edge toEdge() {
        return new Edge(
                new Pair(fromId, toId),
                version,
                new Link(FollowState.ofCode(state), since, blocking, blockingSince, muting, mutingSince),
                new Marks(blockVersion, blockedBy, blockedByVersion, undone));
    }

    /** The values for {@link EdgeMapper#saveFollowing}. */
    public static long[] following(Edge edge, long now) {
        Marks marks = edge.marks();
        return Longs.concat(common(edge), new long[] {
            marks.blockVersion(), bit(marks.blockedBy()), marks.blockedByVersion(), marks.undone(), now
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
            link.blockingSince(),
            bit(link.muting()),
            link.mutingSince()
        };
    }
}
