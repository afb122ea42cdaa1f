/** The graph that is searched: users ranked by degree, their lists in a file or in Redis, and a cache of them. */
@NullMarked
package dev.relation.match.graph;

import org.jspecify.annotations.NullMarked;
