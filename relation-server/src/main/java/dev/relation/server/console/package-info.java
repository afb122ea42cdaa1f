/** The admins' web console: its files, and the one figure that it needs beyond the rest of the API. */
@NullMarked
package dev.relation.server.console;

import org.jspecify.annotations.NullMarked;
