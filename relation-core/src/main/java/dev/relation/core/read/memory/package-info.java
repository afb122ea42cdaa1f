/** The users whom an instance holds in its own memory, kept current by a lane of its own. */
@NullMarked
package dev.relation.core.read.memory;

import org.jspecify.annotations.NullMarked;
