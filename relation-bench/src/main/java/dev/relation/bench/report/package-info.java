/** The results, as a table, JSON or a chart. */
@NullMarked
package dev.relation.bench.report;

import org.jspecify.annotations.NullMarked;
