/** Bulk loads into spare tables, which then take the place of the empty real ones. */
@NullMarked
package dev.relation.mysql.load;

import org.jspecify.annotations.NullMarked;
