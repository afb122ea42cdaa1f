/** Saving a service's graph in a form that the import reads. */
@NullMarked
package dev.relation.bulk.export;

import org.jspecify.annotations.NullMarked;
