/** Connections to the shards, each call with a deadline and a breaker. */
@NullMarked
package dev.relation.mysql.shard;

import org.jspecify.annotations.NullMarked;
