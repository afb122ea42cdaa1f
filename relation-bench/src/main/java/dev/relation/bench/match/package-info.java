/** The benchmark of pattern counting. */
@NullMarked
package dev.relation.bench.match;

import org.jspecify.annotations.NullMarked;
