/** Typed operators for a graph on Spark. */
@NullMarked
package dev.relation.analytics.graph;

import org.jspecify.annotations.NullMarked;
