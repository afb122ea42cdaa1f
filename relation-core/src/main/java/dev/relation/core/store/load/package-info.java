/** The fast way into an empty service: fill spare tables, and put them in place of the real ones. */
@NullMarked
package dev.relation.core.store.load;

import org.jspecify.annotations.NullMarked;
