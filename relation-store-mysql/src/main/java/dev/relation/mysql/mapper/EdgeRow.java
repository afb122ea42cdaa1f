package dev.relation.mysql.mapper;

import static dev.relation.mysql.mapper.Tuples.bit;

import com.google.common.primitives.Longs;
import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import java.sql.ResultSet;
import java.sql.SQLException;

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
    /** NULL reads as 0. */
    static EdgeRow read(ResultSet row) throws SQLException {
        return new EdgeRow(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                row.getInt(4),
                row.getLong(5),
                row.getBoolean(6),
                row.getLong(7),
                row.getBoolean(8),
                row.getLong(9),
                row.getLong(10),
                row.getBoolean(11),
                row.getLong(12),
                row.getInt(13));
    }

    Edge toEdge() {
        return new Edge(
                new Pair(fromId, toId),
                version,
                new Link(FollowState.ofCode(state), since, blocking, blockingSince, muting, mutingSince),
                new Marks(blockVersion, blockedBy, blockedByVersion, undone));
    }

    /** The values for {@link EdgeMapper#saveFollowing}. */
    public static long[] following(Edge edge, Cause cause, long now) {
        Marks marks = edge.marks();
        return Longs.concat(common(edge), new long[] {
            onlyIf(marks.blockVersion() > 0, marks.blockVersion()),
            bit(marks.blockedBy()),
            onlyIf(marks.blockedByVersion() > 0, marks.blockedByVersion()),
            marks.undone(),
            now,
            onlyIf(cause != Cause.USER, cause.code())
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
}
