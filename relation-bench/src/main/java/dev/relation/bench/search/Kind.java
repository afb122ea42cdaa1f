package dev.relation.bench.search;

import java.util.Locale;

/** The kinds of search. All but the last two are among the celebrity's followers. */
enum Kind {
    ONE_LETTER,
    TWO_LETTERS,
    THREE_LETTERS,
    MORE_LETTERS,
    TWO_WORDS,
    WHOLE_NAME,
    CHINESE,
    NO_MATCH,
    SECOND_PAGE,
    ORDINARY_FOLLOWING,
    LONGEST_FOLLOWING;

    boolean isAmongFollowers() {
        return this != ORDINARY_FOLLOWING && this != LONGEST_FOLLOWING;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
