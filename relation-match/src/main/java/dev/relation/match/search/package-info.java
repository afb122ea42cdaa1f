/** The executor: runs a plan for one start user at a time, on one thread. Local threads and Spark tasks both use it. */
@NullMarked
package dev.relation.match.search;

import org.jspecify.annotations.NullMarked;
