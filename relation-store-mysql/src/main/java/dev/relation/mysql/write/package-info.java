/** Changes to the truth, and the work that cleans up after them. */
@NullMarked
package dev.relation.mysql.write;

import org.jspecify.annotations.NullMarked;
