/** The {@code relation} command: its list of subcommands, and how their failures become exit statuses. */
@NullMarked
package dev.relation.cli;

import org.jspecify.annotations.NullMarked;
