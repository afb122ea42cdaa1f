/** What is looked for: a few vertices and the ties between them, as typed and up to symmetry. */
@NullMarked
package dev.relation.match.pattern;

import org.jspecify.annotations.NullMarked;
