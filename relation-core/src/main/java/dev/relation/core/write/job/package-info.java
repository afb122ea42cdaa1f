/** Work that a write begins and that finishes by itself, whatever crashes meanwhile. */
@NullMarked
package dev.relation.core.write.job;

import org.jspecify.annotations.NullMarked;
