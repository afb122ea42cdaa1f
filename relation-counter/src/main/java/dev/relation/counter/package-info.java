/** The counter service: follower counts and totals from the mirror's transitions, and their recount. */
@NullMarked
package dev.relation.counter;

import org.jspecify.annotations.NullMarked;
