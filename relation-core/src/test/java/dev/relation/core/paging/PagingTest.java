package dev.relation.core.paging;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.refusal.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
    @Property(seed = "1")
    void aPlaceSurvivesItsCursor(@ForAll @LongRange long user, @ForAll @LongRange long since) {
        var place = new Entry(user, since);

        assertThat(Entry.ofCursor(place.toCursor())).isEqualTo(place);
    }

    @Property(seed = "2")
    void aWalkGivesEachEntryOnceNewestFirstInFullPages(
            @ForAll List<@IntRange(max = 3) Integer> times, @ForAll @IntRange(min = 1, max = 5) int limit) {
        List<Entry> list = IntStream.range(0, times.size())
                .mapToObj(user -> new Entry(user, times.get(user)))
                .sorted(Comparator.comparingLong(Entry::since)
                        .thenComparingLong(Entry::userId)
                        .reversed())
                .toList();
        List<Entry> walked = new ArrayList<>();

        for (Optional<String> cursor = Optional.of(""); cursor.isPresent(); ) {
            PageRequest request = PageRequest.of(cursor.get(), limit);
            Page page = Page.of(
                    list.stream()
                            .filter(entry -> entry.isAfter(request.after()))
                            .limit(request.fetchSize())
                            .toList(),
                    request);
            assertThat(page.items()).hasSize(Math.min(limit, list.size() - walked.size()));
            walked.addAll(page.items());
            assertThat(page.more()).isEqualTo(walked.size() < list.size());
            cursor = page.nextCursor();
        }

        assertThat(walked).isEqualTo(list);
    }

    @Test
    void aCursorThatWasNeverGivenOutIsRefused() {
        String good = new Entry(1, 1).toCursor();

        for (String bad : List.of(
                "!",
                good.substring(2),
                good + "AA",
                "B" + good.substring(1),
                new Entry(-1, 1).toCursor(),
                new Entry(1, -1).toCursor())) {
            assertRefused(Refusal.INVALID, () -> Entry.ofCursor(bad)).hasMessageStartingWith("cursor");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1001})
    void aLimitOutOfRangeIsRefused(int limit) {
        assertRefused(Refusal.INVALID, () -> PageRequest.of(null, limit)).hasMessageStartingWith("limit");
    }
}
