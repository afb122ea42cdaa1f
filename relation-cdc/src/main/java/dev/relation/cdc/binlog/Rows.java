package dev.relation.cdc.binlog;

import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.PersonChange;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads rows by the names of their columns, so that columns may be added, moved or widened. */
final class Rows {
    private Rows() {}

    static EdgeChange change(Side side, @Nullable Struct before, Struct after) {
        var edge = new Edge(
                new Pair(number(after, "from_id"), number(after, "to_id")),
                number(after, "version"),
                link(after),
                side == Side.OUT ? marks(after) : Marks.NONE);
        long sequence = side == Side.OUT ? edge.version() : number(after, "sequence");
        return new EdgeChange(
                side,
                sequence,
                before == null ? Link.NONE : link(before),
                edge,
                side == Side.OUT ? Cause.ofCode((int) number(after, "cause")) : Cause.USER,
                side == Side.OUT ? number(after, "changed_at") : 0);
    }

    static PersonChange person(@Nullable Struct before, Struct after) {
        boolean wasErased = before != null && number(before, "erased_at") != 0;
        return new PersonChange(number(after, "user_id"), wasErased ? 0 : number(after, "erased_at"));
    }

    /** NULL reads as 0. */
    static long number(Struct row, String column) {
        return row.get(column) instanceof Number number ? number.longValue() : 0;
    }

    private static Link link(Struct row) {
        return new Link(
                FollowState.ofCode((int) number(row, "state")),
                number(row, "since"),
                number(row, "blocking") != 0,
                number(row, "blocking_since"),
                number(row, "muting") != 0,
                number(row, "muting_since"));
    }

    private static Marks marks(Struct row) {
        return new Marks(
                number(row, "block_version"), number(row, "blocked_by") != 0, number(row, "blocked_by_version"), (int)
                        number(row, "undone"));
    }
}
