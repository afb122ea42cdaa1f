/** Builds the core, which knows no Spring, from the stores. */
@NullMarked
package dev.relation.server.wiring;

import org.jspecify.annotations.NullMarked;
