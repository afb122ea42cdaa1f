/** The copy in Neo4j: a standby for every read, and the store that intersects lists. */
@NullMarked
package dev.relation.neo4j;

import org.jspecify.annotations.NullMarked;
