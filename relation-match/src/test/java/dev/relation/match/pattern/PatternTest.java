package dev.relation.match.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatternTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a-b,,b-c | 4 | expected a vertex",
                "a-b,b | 5 | expected one of",
                "a-b;b-c | 3 | expected a comma",
                "a->b | 2 | expected a vertex",
                "a-b,bo-bo | 7 | two different vertices",
                "a-b,c-d | 4 | no edges lead from a to c",
                "a-b-c-d-e-f-g-h-i | 16 | at most 8 vertices"
            })
    void aFaultIsPointedAt(String text, int place, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pattern.parse(text))
                .withMessageContaining(reason)
                .withMessageEndingWith(text + "\n  " + " ".repeat(place) + "^");
    }

    @ParameterizedTest
    @ValueSource(strings = {"triangel", "4-clique", "motifs-4"})
    void anUnknownNameGetsTheKnownOnes(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pattern.parse(name))
                .withMessageContainingAll(name, "triangle", "in quotes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"Triangle | x - y, y - z, z - x", "a>b>c | 3<2,2<1", "a>b,a-b,a>b | x>y", "q1 | house"})
    void spellingDoesNotChangeTheShape(String one, String other) {
        assertThat(Pattern.parse(one).shape()).isEqualTo(Pattern.parse(other).shape());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"clique5 | 120", "square | 8", "a>b>c>d>a | 4", "a>b>a | 2", "q6 | 6", "q9 | 16", "a>b-c | 1"})
    void symmetriesAreCounted(String text, int symmetries) {
        assertThat(Pattern.parse(text).shape().symmetries()).isEqualTo(symmetries);
    }
}
