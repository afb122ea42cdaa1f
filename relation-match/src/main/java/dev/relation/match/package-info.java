/** Pattern matching: a {@link dev.relation.match.Job} is planned for a graph, and then run by threads or by Spark. */
@NullMarked
package dev.relation.match;

import org.jspecify.annotations.NullMarked;
