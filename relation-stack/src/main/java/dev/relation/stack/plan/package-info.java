/** Where the members of a stack listen, and the credentials that they accept. */
@NullMarked
package dev.relation.stack.plan;

import org.jspecify.annotations.NullMarked;
