/** The commands that ask about a whole graph. */
@NullMarked
package dev.relation.cli.analytics;

import org.jspecify.annotations.NullMarked;
