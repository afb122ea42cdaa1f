/** The clients, which know the service by its HTTP API alone. */
@NullMarked
package dev.relation.drill.load;

import org.jspecify.annotations.NullMarked;
