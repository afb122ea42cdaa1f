/** Short cuts through Spring MVC for the API's usual calls, whose general machinery costs more than they do. */
@NullMarked
package dev.relation.server.rest.dispatch;

import org.jspecify.annotations.NullMarked;
