/** How each server is configured, launched and known to be ready. */
@NullMarked
package dev.relation.stack.program;

import org.jspecify.annotations.NullMarked;
