/** How far a store has come, and what a read demands of it. */
@NullMarked
package dev.relation.core.consistency;

import org.jspecify.annotations.NullMarked;
