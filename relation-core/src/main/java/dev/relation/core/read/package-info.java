/** Routes each read to the cheapest store that is fresh enough for it, and says which that was. */
@NullMarked
package dev.relation.core.read;

import org.jspecify.annotations.NullMarked;
