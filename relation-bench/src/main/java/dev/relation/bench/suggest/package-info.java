/** How good suggestions are on a real graph, and how long they take. */
@NullMarked
package dev.relation.bench.suggest;

import org.jspecify.annotations.NullMarked;
