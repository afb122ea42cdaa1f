package dev.relation.bench.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecallTest {
    @TempDir
    Path folder;

    private Split split;

    @BeforeEach
    void splitTwoThousandFollows() throws IOException {
        split = splitOf(Stream.concat(
                Stream.of("1 1"),
                IntStream.range(10, 1010).boxed().flatMap(to -> Stream.of("1 " + to, "1 " + to, "2 " + to))));
    }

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
    void theLongestIdsAreReadAndAreNotTakenForStrangers() throws IOException {
        Split wide = splitOf(IntStream.range(0, 100).mapToObj(to -> Long.MAX_VALUE + " " + to));

        assertThat(wide.shown.keySet()).containsExactly(Long.MAX_VALUE);
        assertThat(wide.strangers(2)).containsExactly(Long.MAX_VALUE - 1, Long.MAX_VALUE - 2);
    }

    @Test
    void aFileWithTooFewFollowsIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> splitOf(Stream.of("1 2")))
                .withMessageContaining("too few follows");
    }

    private Split splitOf(Stream<String> lines) throws IOException {
        return new Split(Files.write(folder.resolve("follows.txt"), lines.toList()), 7);
    }
}
