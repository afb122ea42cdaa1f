/** Generated names, and searches for them within lists. */
@NullMarked
package dev.relation.bench.search;

import org.jspecify.annotations.NullMarked;
