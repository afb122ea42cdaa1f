/** The rules of a pair, as one pure function: state and command give a new state or a refusal. */
@NullMarked
package dev.relation.core.write.rule;

import org.jspecify.annotations.NullMarked;
