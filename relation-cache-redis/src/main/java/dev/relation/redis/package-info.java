/**
 * Lists, counts and pairs in Redis: filled from snapshots of MySQL when a read misses, and moved forward by the cache
 * lane. Redis is one server, a primary under Sentinel, or a cluster. The Lua scripts among this package's resources
 * describe the layout of each key.
 */
@NullMarked
package dev.relation.redis;

import org.jspecify.annotations.NullMarked;
