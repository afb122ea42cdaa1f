/** What can hold between two users. Times are milliseconds since the epoch. */
@NullMarked
package dev.relation.core.edge;

import org.jspecify.annotations.NullMarked;
