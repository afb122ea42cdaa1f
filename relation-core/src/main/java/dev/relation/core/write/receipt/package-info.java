/** What keeps a command from a log that delivers it again from being applied again. */
@NullMarked
package dev.relation.core.write.receipt;

import org.jspecify.annotations.NullMarked;
