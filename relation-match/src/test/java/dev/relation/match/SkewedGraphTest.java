package dev.relation.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.Techniques;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Too large for brute force, and so large enough for bitmaps of several words, for searched lists and for sparse tables. */
class SkewedGraphTest {
    @TempDir
    Path folder;

    @Test
    void everyTechniqueCountsAsPlainBacktrackingDoes() {
        var random = new Random(1);
        try (var graph = Searched.skewed(folder, random, 500)) {
            for (int i = 0; i < 30; i++) {
                var made = new BruteForce(random, 3 + i % 2);
                Pattern typed = Pattern.parse(made.pattern());
                List<Pattern> pattern = List.of(made.induced ? typed.induced() : typed);

                assertThat(graph.count(pattern, Techniques.ALL))
                        .as(made.pattern())
                        .isEqualTo(graph.count(pattern, new Techniques(true, 70)))
                        .isEqualTo(graph.count(pattern, Techniques.BACKTRACKING));
            }
            List<Pattern> named = Stream.of("clique5", "house", "q3", "q6", "q8", "q9")
                    .map(Pattern::parse)
                    .toList();

            assertThat(graph.count(named, Techniques.ALL))
                    .doesNotContain(BigInteger.ZERO)
                    .isEqualTo(graph.count(named, Techniques.BACKTRACKING));
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 2", "4, 6", "5, 21"})
    void motifsCountedTogetherAreAsCountedByBacktracking(int size, int motifs) {
        try (var graph = Searched.skewed(folder, new Random(size), 70)) {
            assertThat(graph.count(Pattern.motifs(size), Techniques.ALL))
                    .hasSize(motifs)
                    .doesNotContain(BigInteger.ZERO)
                    .isEqualTo(graph.count(Pattern.motifs(size), Techniques.BACKTRACKING));
        }
    }
}
