/** The staged follows in the shapes that fill an empty service fastest. */
@NullMarked
package dev.relation.bulk.load;

import org.jspecify.annotations.NullMarked;
