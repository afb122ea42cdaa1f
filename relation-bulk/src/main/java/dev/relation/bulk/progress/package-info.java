/** Tells the user how far long work has come. */
@NullMarked
package dev.relation.bulk.progress;

import org.jspecify.annotations.NullMarked;
