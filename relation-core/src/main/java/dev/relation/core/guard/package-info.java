/** What keeps a slow or dead store from taking the service with it. */
@NullMarked
package dev.relation.core.guard;

import org.jspecify.annotations.NullMarked;
