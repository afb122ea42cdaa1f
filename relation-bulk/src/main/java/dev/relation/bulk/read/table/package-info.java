/** Finds what the columns of a table mean, and reads ids, kinds and times from them. */
@NullMarked
package dev.relation.bulk.read.table;

import org.jspecify.annotations.NullMarked;
