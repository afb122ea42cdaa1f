package dev.relation.core.store;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.paging.Chunks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Raw access to stored edges, for work in the background. It takes no capacity that requests need. A copy that keeps no
 * versions or marks gives zeros for them.
 */
public interface EdgeTable {
    int SCAN_SIZE = 10_000;

    /** The edges stored after {@code after}, in an order of the table's own. Only an empty list means the end. */
    List<Edge> scan(@Nullable Pair after, int limit);

    /** All edges, lazily, in chunks. */
    default Stream<List<Edge>> walk() {
        return Chunks.<Edge>walk(last -> scan(last == null ? null : last.pair(), SCAN_SIZE));
    }

    /** The edges of those pairs that are stored. */
    Map<Pair, Edge> find(Collection<Pair> pairs);
}
