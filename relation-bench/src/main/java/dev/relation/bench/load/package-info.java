/** The clients, and the loops that keep them busy. */
@NullMarked
package dev.relation.bench.load;

import org.jspecify.annotations.NullMarked;
