/** Holds a whole graph outside the heap, between reading it and loading it. */
@NullMarked
package dev.relation.bulk.stage;

import org.jspecify.annotations.NullMarked;
