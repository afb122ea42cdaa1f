/** Lists of users, in the one order that every store keeps: newest first, ties by id descending. */
@NullMarked
package dev.relation.core.paging;

import org.jspecify.annotations.NullMarked;
