/** Counts, and the ports between the counter service and MySQL. */
@NullMarked
package dev.relation.core.count;

import org.jspecify.annotations.NullMarked;
