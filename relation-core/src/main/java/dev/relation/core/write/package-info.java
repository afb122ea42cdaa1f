/** The one path by which edges change. Concurrent commands for a shard share a transaction. */
@NullMarked
package dev.relation.core.write;

import org.jspecify.annotations.NullMarked;
