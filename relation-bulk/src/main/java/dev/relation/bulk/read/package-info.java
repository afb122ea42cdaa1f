/** Reads what people have into a staging database, and sets bad rows aside. */
@NullMarked
package dev.relation.bulk.read;

import org.jspecify.annotations.NullMarked;
