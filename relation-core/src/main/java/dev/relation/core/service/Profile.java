package dev.relation.core.service;

import dev.relation.core.edge.Relationship;
import dev.relation.core.paging.Page;
import dev.relation.core.store.count.Counts;
import java.util.Optional;

/**
 * What a profile page shows of another user.
 *
 * @param knownFollowers the total and a sample, unless the viewer may not see them
 */
public record Profile(Counts counts, Relationship relationship, Optional<Page> knownFollowers) {}
