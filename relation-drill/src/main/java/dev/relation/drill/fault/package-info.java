/** The faults, and the order in which a seed deals them. */
@NullMarked
package dev.relation.drill.fault;

import org.jspecify.annotations.NullMarked;
