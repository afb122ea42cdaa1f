/** What a stack needs of its machine: processes, ports, locks and files. */
@NullMarked
package dev.relation.stack.host;

import org.jspecify.annotations.NullMarked;
