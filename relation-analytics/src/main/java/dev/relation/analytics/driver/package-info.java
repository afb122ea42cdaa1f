/** The programs that Spark runs: one for the command line, and one for spark-submit. */
@NullMarked
package dev.relation.analytics.driver;

import org.jspecify.annotations.NullMarked;
