package dev.relation.bench.search;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.request.Truth;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SearchTest {
    private final Graph graph = Graph.generate(10_000, 1);
    private final Truth truth = new Truth(new Lists(graph));
    private final Names names = new Names(graph);
    private final int[] fans = users(true);
    private final int stranger = users(false)[0];
    private final Search search = new Search(truth, names, Kind.WHOLE_NAME, Graph.CELEBRITY, "qze 李");

    SearchTest() {
        names.rename(fans[0], "Qzé 李");
        names.rename(fans[1], "Ada Qzelda 李明");
        names.rename(stranger, "Qze 李");
    }

    @Test
    void aFewNamesAreCommonAndMostAreRare() {
        List<String> drawn =
                Stream.generate(new NameMaker(1)::next).limit(20_000).toList();
        Map<String, Long> given = drawn.stream().collect(groupingBy(name -> name.replaceFirst(" .*", ""), counting()));

        assertThat(Collections.max(given.values())).isBetween(400L, 800L);
        assertThat(given).hasSizeGreaterThan(5000).containsKeys("José", "王伟");
        assertThat(drawn).noneMatch(name -> Names.words(name).contains(NameMaker.IMPOSSIBLE));
        assertThat(drawn.getFirst()).isEqualTo(new NameMaker(1).next());
    }

    @Test
    void theRightAnswerPasses() {
        assertThat(search.accepts(page(fans[0], fans[1]))).isTrue();
        assertThat(search.isComplete(page(fans[0], fans[1]))).isTrue();
    }

    @Test
    void aStrangerAMismatchOrARepeatIsWrong() {
        assertThat(List.of(page(stranger), page(fans[2]), page(fans[0], fans[0])))
                .noneMatch(search::accepts);
    }

    @Test
    void aMissingHitOrAWholeNameThatIsNotFirstIsIncomplete() {
        assertThat(List.of(page(), page(fans[0]), page(fans[1], fans[0]))).noneMatch(search::isComplete);
    }

    @Test
    void aSecondPageMayNotRepeatTheFirst() {
        Search second = search.next(page(fans[0]));

        assertThat(second.isComplete(page(fans[1]))).isTrue();
        assertThat(second.isComplete(page(fans[0]))).isFalse();
    }

    private int[] users(boolean following) {
        return IntStream.range(1, graph.users())
                .filter(user -> graph.follows(user, Graph.CELEBRITY) == following)
                .toArray();
    }

    private JsonNode page(int... users) {
        var items = IntStream.of(users)
                .mapToObj(user -> Map.of(
                        "userId", Long.toString(graph.id(user)),
                        "name", names.of(user),
                        "since",
                                Instant.ofEpochMilli(graph.since(user, Graph.CELEBRITY))
                                        .toString()))
                .toList();
        return JsonMapper.shared().valueToTree(Map.of("items", items));
    }
}
