/** Adding a shard, and moving slots to it while reads and writes go on. */
@NullMarked
package dev.relation.core.shard.move;

import org.jspecify.annotations.NullMarked;
