/** The SQL of moving slots to a new shard. */
@NullMarked
package dev.relation.mysql.move;

import org.jspecify.annotations.NullMarked;
