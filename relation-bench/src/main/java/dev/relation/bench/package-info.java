/** The benchmark: Relation against a textbook service, in requests per CPU-second. */
@NullMarked
package dev.relation.bench;

import org.jspecify.annotations.NullMarked;
