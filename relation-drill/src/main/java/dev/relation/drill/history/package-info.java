/** What the clients saw and what was done to the stack, as plain values. */
@NullMarked
package dev.relation.drill.history;

import org.jspecify.annotations.NullMarked;
