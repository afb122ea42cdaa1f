/** Who may do what, and how often. One policy serves every protocol. */
@NullMarked
package dev.relation.core.access;

import org.jspecify.annotations.NullMarked;
