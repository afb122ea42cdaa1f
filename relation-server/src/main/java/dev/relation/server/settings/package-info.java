/** Checks the settings under {@code relation} before anything is started with them. */
@NullMarked
package dev.relation.server.settings;

import org.jspecify.annotations.NullMarked;
