/** The textbook service that Relation is measured against. It has only the calls that the benchmark makes. */
@NullMarked
package dev.relation.bench.baseline;

import org.jspecify.annotations.NullMarked;
