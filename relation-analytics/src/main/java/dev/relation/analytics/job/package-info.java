/** The analyses of a whole follow graph. */
@NullMarked
package dev.relation.analytics.job;

import org.jspecify.annotations.NullMarked;
