/** Runs the pattern matcher's jobs in Spark's tasks. */
@NullMarked
package dev.relation.analytics.search;

import org.jspecify.annotations.NullMarked;
