/** Commands that operate a running service, local or not, through its admin API. */
@NullMarked
package dev.relation.cli.admin;

import org.jspecify.annotations.NullMarked;
