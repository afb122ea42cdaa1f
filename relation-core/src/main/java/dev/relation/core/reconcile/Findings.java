package dev.relation.core.reconcile;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the comparison of one copy found.
 *
 * @param examples a few of the keys that differ
 * @param unchecked why an optional copy could not be compared, if so
 */
public record Findings(
        String copy,
        long checked,
        long differences,
        long repaired,
        List<String> examples,
        @Nullable String unchecked) {
    private static final int MAX_EXAMPLES = 10;

    public Findings(String copy, long checked, long differences, long repaired, List<String> examples) {
        this(copy, checked, differences, repaired, examples, null);
    }

    static Findings unchecked(String copy, String reason) {
        return new Findings(copy, 0, 0, 0, List.of(), reason);
    }

    public static Findings none(String copy) {
        return new Findings(copy, 0, 0, 0, List.of());
    }

    Findings plus(Findings other) {
        return new Findings(
                copy,
                checked + other.checked,
                differences + other.differences,
                repaired + other.repaired,
                Stream.concat(examples.stream(), other.examples.stream())
                        .limit(MAX_EXAMPLES)
                        .toList());
    }
}
