/** Names, and finding people by them within a list. */
@NullMarked
package dev.relation.core.search;

import org.jspecify.annotations.NullMarked;
