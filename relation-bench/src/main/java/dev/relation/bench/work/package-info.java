/** The measurements, one for each target. */
@NullMarked
package dev.relation.bench.work;

import org.jspecify.annotations.NullMarked;
