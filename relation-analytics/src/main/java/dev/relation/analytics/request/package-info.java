/** What is asked of Spark, and what it answers. Nothing here needs Spark on the class path. */
@NullMarked
package dev.relation.analytics.request;

import org.jspecify.annotations.NullMarked;
