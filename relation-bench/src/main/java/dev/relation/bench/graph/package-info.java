/** The generated graph, which is the same for the same size and seed. */
@NullMarked
package dev.relation.bench.graph;

import org.jspecify.annotations.NullMarked;
