/** The one reconciler, behind verify, rebuild and self-repair. */
@NullMarked
package dev.relation.core.reconcile;

import org.jspecify.annotations.NullMarked;
