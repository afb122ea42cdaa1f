/** Which MySQL server holds which user. */
@NullMarked
package dev.relation.core.shard;

import org.jspecify.annotations.NullMarked;
