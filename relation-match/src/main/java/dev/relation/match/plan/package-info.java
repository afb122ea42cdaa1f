/** From a pattern to loops: which smaller shapes to count in its place, in what order, and what to keep meanwhile. */
@NullMarked
package dev.relation.match.plan;

import org.jspecify.annotations.NullMarked;
