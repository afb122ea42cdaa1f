package dev.relation.core.store;

import dev.relation.core.edge.Side;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;

/** The store that also intersects lists. */
public interface Graph extends Store, EdgeTable {
    /**
     * Those whom {@code user} follows who are also among the follows on one side of {@code other}: a page with its
     * total, in the order and with the times of {@code user}'s following list.
     */
    Page intersection(long user, long other, Side sideOfOther, PageRequest request);
}
