/** The ports through which the core reads. A store that fails refuses with UNAVAILABLE, within its deadline. */
@NullMarked
package dev.relation.core.store;

import org.jspecify.annotations.NullMarked;
