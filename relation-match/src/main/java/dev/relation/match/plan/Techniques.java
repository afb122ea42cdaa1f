package dev.relation.match.plan;

import java.io.Serializable;

/**
 * What a search may use. Nothing here changes an answer.
 *
 * @param formulas whether to count by inclusion and exclusion, where that is cheaper than visiting the matches
 * @param bitmapUsers a start user with fewer neighbours than this has their triangles kept as bitmaps
 */
public record Techniques(boolean formulas, int bitmapUsers) implements Serializable {
    /** Past this ratio of lengths, searching the longer of two lists beats reading it. */
    public static final int SKEW = 32;

    public static final Techniques ALL = new Techniques(true, 2048);

    /** Backtracking as in BENU: broken symmetry, common and hoisted intersections, and a cache of triangles. */
    public static final Techniques BACKTRACKING = new Techniques(false, 0);
}
