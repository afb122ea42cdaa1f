/** Reads of MySQL: for callers, for cache fills and for long walks. */
@NullMarked
package dev.relation.mysql.read;

import org.jspecify.annotations.NullMarked;
