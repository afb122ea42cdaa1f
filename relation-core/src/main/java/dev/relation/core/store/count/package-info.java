/** Counts, and the ports between the counter service and MySQL. */
@NullMarked
package dev.relation.core.store.count;

import org.jspecify.annotations.NullMarked;
