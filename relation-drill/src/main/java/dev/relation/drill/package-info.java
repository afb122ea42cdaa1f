/** The fault drill: load and faults on a stack of its own, and a verdict on the promises. */
@NullMarked
package dev.relation.drill;

import org.jspecify.annotations.NullMarked;
