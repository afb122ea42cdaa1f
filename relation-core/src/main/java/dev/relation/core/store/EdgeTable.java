package dev.relation.core.store;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Raw access to stored edges, for work in the background. It takes no capacity that requests need. */
public interface EdgeTable {
    /** The pairs stored after {@code after}, in an order of the table's own. Only an empty list means the end. */
    List<Pair> scan(@Nullable Pair after, int limit);

    /** The edges of those pairs that are stored. A copy that keeps no versions or marks gives zeros for them. */
    Map<Pair, Edge> find(Collection<Pair> pairs);
}
