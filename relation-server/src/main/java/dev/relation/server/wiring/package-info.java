/**
 * Builds the core, which knows no Spring, on the stores. A class whose constructor needs only other beans is named in an
 * {@code @Import}; the rest have a method.
 */
@NullMarked
package dev.relation.server.wiring;

import org.jspecify.annotations.NullMarked;
