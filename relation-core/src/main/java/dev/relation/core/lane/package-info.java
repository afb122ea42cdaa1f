/** Replication as the core sees it: a lane carries one shard's binlog to one copy. */
@NullMarked
package dev.relation.core.lane;

import org.jspecify.annotations.NullMarked;
