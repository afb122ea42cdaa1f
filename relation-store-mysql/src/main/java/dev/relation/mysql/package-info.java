/** The MySQL shards: the truth, its mirror, and all that lanes and jobs keep beside them. */
@NullMarked
package dev.relation.mysql;

import org.jspecify.annotations.NullMarked;
