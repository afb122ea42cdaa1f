/** Whom a user might follow: the copies propose, and the truth decides who may be shown. */
@NullMarked
package dev.relation.core.read.suggest;

import org.jspecify.annotations.NullMarked;
