package dev.relation.bench.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/**
 * One work's outcome.
 *
 * @param failure the wrong answer that ended it, in which case it has no figures
 */
public record Result(
        String work,
        String title,
        @Nullable Target target,
        @JsonUnwrapped Figures figures,
        @Nullable String failure) {

    @JsonProperty
    public @Nullable Boolean met() {
        Double headline = figures.headline();
        return (target == null || headline == null) ? null : target.isMetBy(headline);
    }
}
