/** Names, and finding people by them within a list. */
@NullMarked
package dev.relation.core.store.search;

import org.jspecify.annotations.NullMarked;
