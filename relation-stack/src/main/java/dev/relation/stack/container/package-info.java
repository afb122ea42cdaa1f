/** The stores as Testcontainers, for tests on a machine that has Docker and no conda tool. */
@NullMarked
package dev.relation.stack.container;

import org.jspecify.annotations.NullMarked;
