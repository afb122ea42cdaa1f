/** Commands that take a whole graph into a service, or out of it. */
@NullMarked
package dev.relation.cli.transfer;

import org.jspecify.annotations.NullMarked;
