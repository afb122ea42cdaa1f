package dev.relation.bench.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecallTest {
    private final Split split = new Split(
            Stream.concat(
                    Stream.of("# from to", "1 1", "2,10,0.5"),
                    IntStream.range(10, 1010).boxed().flatMap(to -> Stream.of("1\t" + to, "1 " + to, "2," + to))),
            7);

    @Test
    void aTenthIsHiddenAndNoneOfItIsShown() {
        assertThat(split.hidden.size()).isBetween(150, 250);
        assertThat(split.shown.size() + split.hidden.size()).isEqualTo(2000);
        assertThat(split.shown.entries()).doesNotContainAnyElementsOf(split.hidden.entries());
    }

    @Test
    void popularityOffersTheMostFollowedWhomTheUserDoesNotFollow() {
        assertThat(split.popular(3, 20))
                .hasSize(20)
                .allMatch(other -> split.shown.containsEntry(1L, other) && split.shown.containsEntry(2L, other));
        assertThat(split.popular(1, 20)).hasSize(20).isSubsetOf(split.hidden.get(1L));
    }

    @Test
    void recallIsTheShareOfHiddenFollowsThatWereOffered() {
        List<Long> all = List.copyOf(split.hidden.get(1L));

        assertThat(Recall.of(split, Map.of(1L, all, 2L, List.of(5L))))
                .isEqualTo(new Recall(0.5, (double) all.size() / split.hidden.size()));
    }

    @Test
    void aFileWithoutFollowsIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Split(Stream.of("ada,grace"), 1));
    }
}
