/** What every command shares: the environment, the output streams and the local stack. */
@NullMarked
package dev.relation.cli.shell;

import org.jspecify.annotations.NullMarked;
