/** Fetches the stores' programs into a cache that all stacks share. */
@NullMarked
package dev.relation.stack.install;

import org.jspecify.annotations.NullMarked;
