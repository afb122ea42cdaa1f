/** Judges a history against the promises. It calls nothing and reads no clock. */
@NullMarked
package dev.relation.drill.check;

import org.jspecify.annotations.NullMarked;
