/** The servers of a stack, as things to start, stop and fault. */
@NullMarked
package dev.relation.stack.member;

import org.jspecify.annotations.NullMarked;
