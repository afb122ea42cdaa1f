package dev.relation.mysql.shard;

import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.mysql.mapper.Tuples;
import java.util.Collection;

/** Names the rows of one user with one other in the two edge tables, along with those that are about that user alone. */
public record Row(long user, long other) {
    /** No user has this id. */
    private static final long NOBODY = -1;

    public static Row of(long user) {
        return new Row(user, NOBODY);
    }

    public static Row of(Pair pair, Side side) {
        return new Row(pair.owner(side), pair.other(side));
    }

    public static Tuples keys(Collection<Row> rows) {
        return Tuples.of(rows, row -> new long[] {row.user, row.other});
    }
}
