/** The two stacks: loading, keeping and starting them, and what they cost. */
@NullMarked
package dev.relation.bench.side;

import org.jspecify.annotations.NullMarked;
