/** A whole Relation on one machine, for the command line, tests and drills: start at {@link dev.relation.stack.Stack}. */
@NullMarked
package dev.relation.stack;

import org.jspecify.annotations.NullMarked;
