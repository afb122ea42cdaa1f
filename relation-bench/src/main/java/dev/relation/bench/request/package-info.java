/** What the benchmark asks, and how it knows a right answer. */
@NullMarked
package dev.relation.bench.request;

import org.jspecify.annotations.NullMarked;
