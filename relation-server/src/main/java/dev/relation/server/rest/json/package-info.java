/** The shapes of the JSON bodies. Ids are strings, since JavaScript rounds numbers above 2^53. */
@NullMarked
package dev.relation.server.rest.json;

import org.jspecify.annotations.NullMarked;
