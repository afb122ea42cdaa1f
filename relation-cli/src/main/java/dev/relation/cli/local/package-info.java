/** Commands that run Relation on this machine. */
@NullMarked
package dev.relation.cli.local;

import org.jspecify.annotations.NullMarked;
