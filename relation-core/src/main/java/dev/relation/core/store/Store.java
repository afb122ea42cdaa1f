package dev.relation.core.store;

import dev.relation.core.edge.Relationship;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.count.Counts;
import java.util.List;
import java.util.Optional;

/** The reads that MySQL, Redis and Neo4j all answer alike. An unknown user has no relations. */
public interface Store {
    Source source();

    /** A page, or nothing if the store does not keep that part of that list. Only Redis keeps less than all. */
    Optional<Page> page(long user, ListKind kind, PageRequest request);

    /** The counts of up to 500 users of one shard, in the order asked. An id may be repeated. */
    List<Counts> counts(List<Long> users);

    /** Up to 500 relationships, in the order asked. An id may be repeated, or be the user's own. */
    List<Relationship> relationships(long user, List<Long> others);
}
