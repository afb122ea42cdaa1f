package dev.relation.core.store;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Chunks;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.paging.Partition;
import java.util.List;
import java.util.stream.Stream;

/** MySQL's edges for long walks, which take no capacity that pages need. */
public interface Tables {
    /** {@code following} (side OUT) or {@code follower} (side IN), of which a scan covers these shards' own users. It is refused once slots have moved. */
    EdgeTable table(Side side, List<Integer> shards);

    /** The other ends of all rows on one side of a user, tombstones included, by ascending id. */
    List<Long> others(long user, Side side, long after, int limit);

    /** A page of one partition of a list, on connections kept for streams. */
    Page stream(long user, ListKind kind, PageRequest request, Partition partition);

    /** All pairs that have a row on one side of a user, lazily, in chunks. */
    default Stream<List<Pair>> pairsOf(long user, Side side) {
        return Chunks.<Long>walk(last -> others(user, side, last == null ? -1 : last, Chunks.SIZE))
                .map(others -> Lists.transform(others, other -> Pair.of(user, side, other)));
    }
}
