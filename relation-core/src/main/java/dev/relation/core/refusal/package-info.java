/** The ways in which a call can be refused, which each protocol maps to its wire format in one place. */
@NullMarked
package dev.relation.core.refusal;

import org.jspecify.annotations.NullMarked;
