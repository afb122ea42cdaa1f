/** What callers can ask for, with access and limits applied. Every protocol is a thin layer over this. */
@NullMarked
package dev.relation.core.service;

import org.jspecify.annotations.NullMarked;
