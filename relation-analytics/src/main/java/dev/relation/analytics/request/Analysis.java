package dev.relation.analytics.request;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A job with its options. An option that is null has the job's default.
 *
 * @param top the length of the report's rankings
 * @param iterations the most rounds of PageRank or of label propagation
 * @param from the user from whom distances are measured
 */
public record Analysis(
        Job job,
        int top,
        @Nullable Integer iterations,
        @Nullable Double damping,
        @Nullable Long from) implements Serializable {
    public static final int DEFAULT_TOP = 10;

    private static final int MAX_TOP = 10_000;

    public Analysis {
        require(top >= 1 && top <= MAX_TOP, "--top takes 1 to " + MAX_TOP + "; --out saves every row");
        require(
                iterations == null || job == Job.PAGERANK || job == Job.COMMUNITIES,
                "--iterations is for pagerank and communities");
        require(iterations == null || iterations >= 1, "--iterations takes 1 or more");
        require(damping == null || job == Job.PAGERANK, "--damping is for pagerank");
        require(damping == null || (damping >= 0 && damping < 1), "--damping takes a number from 0 to below 1");
        require(from == null || job == Job.DISTANCES, "--from is for distances");
        require(from == null || from >= 0, "--from takes a user id, from 0 to 2^63-1");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
