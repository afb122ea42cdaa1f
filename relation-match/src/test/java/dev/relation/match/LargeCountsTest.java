package dev.relation.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.relation.match.graph.GraphBuilder;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.Techniques;
import dev.relation.match.search.Rows;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeCountsTest {
    private static final int FANS = 100_000;

    @TempDir
    Path folder;

    @Test
    void countsPastALongAreExact() {
        try (var graph = Searched.of(folder, LargeCountsTest::twoCelebrities)) {
            assertThat(graph.count("a<b,a<c,a<d,a<e,a<f,a<g,a<h"))
                    .isEqualTo(choose(FANS, 7).shiftLeft(1))
                    .matches(count -> count.bitLength() > Long.SIZE);
            // The centre is a celebrity, and the handle leads through a fan to the other.
            assertThat(graph.count("a<b,a<c,a<d,a<e,a<f,a<g>h"))
                    .isEqualTo(choose(FANS - 1, 5).multiply(BigInteger.valueOf(2L * FANS)));
            assertThat(graph.count("a<c>b,a<d>b,a<e>b,a<f>b,a<g>b")).isEqualTo(choose(FANS, 5));
        }
    }

    /** Walking every wedge through a celebrity would take ten billion steps. */
    @ParameterizedTest
    @ValueSource(strings = {"square", "a>c,a>d,b>c,b>d", "c<a,c<b,d<a,d<b"})
    void squaresThroughCelebritiesAreCountedFromTheirSide(String square) {
        try (var graph = Searched.of(folder, LargeCountsTest::twoCelebrities)) {
            Job.Counting job = Job.count(List.of(Pattern.parse(square)), graph.profile(), 2, Techniques.ALL);
            Outcome outcome = graph.run(job, Long.MAX_VALUE, _ -> true);

            assertThat(job.counts(outcome)).containsExactly(choose(FANS, 2));
            assertThat(job.explain()).containsPattern("T1: .*\\n.*\\n.*u1 in (lower_neighbours|followers)\\(u0\\)");
            assertThat(job.tasks().parts()).hasSize(2);
        }
    }

    @Test
    void aUsersCountPastALongIsExact() {
        try (var graph = Searched.of(folder, LargeCountsTest::twoCelebrities)) {
            Job.PerUser job = Job.countPerUser(Pattern.parse("a<b,a<c,a<d,a<e,a<f,a<g"), 3, false, graph.profile(), 2);
            Outcome outcome = graph.run(job, Long.MAX_VALUE, row -> fail("No row was asked for: " + row));

            assertThat(job.users(outcome)).isEqualTo(FANS + 2);
            assertThat(outcome.leaders().best())
                    .containsExactly(
                            new Leaders.Leader(0, choose(FANS, 6)),
                            new Leaders.Leader(1, choose(FANS, 6)),
                            new Leaders.Leader(2, choose(FANS - 1, 5).shiftLeft(1)));
        }
    }

    @Test
    void aCountEndsOnceItsRowsWantNoMore() {
        var enough = new Rows() {
            @Override
            public boolean add(CharSequence line) {
                return false;
            }

            @Override
            public boolean wantsMore() {
                return false;
            }
        };
        try (var graph = Searched.of(folder, builder -> builder.add(1, 2))) {
            Job job = Job.count(List.of(Pattern.parse("a-b")), graph.profile(), 2, Techniques.ALL);

            assertThat(graph.run(job, Long.MAX_VALUE, enough).lookups()).isZero();
        }
    }

    @Test
    void anEmptyGraphHasNoMatch() {
        try (var graph = Searched.of(folder, _ -> {})) {
            assertThat(graph.count("house")).isZero();
        }
    }

    private static void twoCelebrities(GraphBuilder builder) {
        for (int fan = 2; fan < FANS + 2; fan++) {
            builder.add(fan, 0);
            builder.add(fan, 1);
        }
    }

    private static BigInteger choose(int from, int count) {
        BigInteger ways = BigInteger.ONE;
        for (int i = 0; i < count; i++) {
            ways = ways.multiply(BigInteger.valueOf(from - i)).divide(BigInteger.valueOf(i + 1L));
        }
        return ways;
    }
}
