/** Runs the lanes, which carry each shard's binlog to the copies, with their heartbeats and leases. */
@NullMarked
package dev.relation.cdc;

import org.jspecify.annotations.NullMarked;
