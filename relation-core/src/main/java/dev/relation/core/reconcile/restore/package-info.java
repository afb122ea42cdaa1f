/** Restores the rules that span shards, once a shard may have gone back in time. */
@NullMarked
package dev.relation.core.reconcile.restore;

import org.jspecify.annotations.NullMarked;
