/** Holds a whole graph outside the heap, and gives it back checked, counted and sorted for the stores. */
@NullMarked
package dev.relation.bulk.stage;

import org.jspecify.annotations.NullMarked;
