package dev.relation.bench.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.graph.Lists.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class AnswersTest {
    private static final int STAR = Graph.CELEBRITY;

    private final Graph graph = Graph.generate(10_000, 1);
    private final Truth truth = new Truth(new Lists(graph));
    private final int stranger = IntStream.range(1, graph.users())
            .filter(user -> !graph.follows(user, STAR) && !graph.follows(STAR, user))
            .findFirst()
            .orElseThrow();
    private final List<Entry> fans =
            truth.lists().entries(STAR, Direction.FOLLOWERS).sorted().toList();
    private final Page page = new Page(truth, STAR, Direction.FOLLOWERS);

    @Test
    void aPageMustBeTheNewestInOrderWithNoneLeftOut() {
        assertThat(page.accepts(page(fans.subList(0, 20), true))).isTrue();
        assertThat(page.accepts(page(fans.subList(1, 21), true))).isFalse();
        assertThat(page.accepts(page(fans.subList(0, 19), false))).isFalse();
        assertThat(page.accepts(page(fans.subList(0, 20).reversed(), true))).isFalse();
        assertThat(page.accepts(page(List.of(), false))).isFalse();
    }

    @Test
    void aPageMayShowAFollowOnlyOnceItWasSent() {
        var entries = new ArrayList<>(fans.subList(0, 19));
        entries.addFirst(new Entry(graph.id(stranger), Graph.END));
        assertThat(page.accepts(page(entries, true))).isFalse();

        truth.add(stranger, STAR);

        assertThat(page.accepts(page(entries, true))).isTrue();
        assertThat(page.accepts(page(fans.subList(0, 20), true))).isTrue();
    }

    @Test
    void aCountLiesBetweenTheGeneratedAndWhatWasSent() {
        truth.add(stranger, STAR);

        assertThat(IntStream.rangeClosed(1998, 2003)
                        .filter(followers -> new Count(truth, STAR)
                                .accepts(json(Map.of(
                                        "userId",
                                        "" + graph.id(STAR),
                                        "following",
                                        graph.followingCount(STAR),
                                        "followers",
                                        followers)))))
                .containsExactly(2000, 2001);
    }

    @Test
    void aCheckMayNeitherDenyNorInventAFollow() {
        int fan = IntStream.range(1, graph.users())
                .filter(user -> graph.follows(user, STAR) && !graph.follows(STAR, user))
                .findFirst()
                .orElseThrow();

        assertThat(List.of(checks(fan, true), checks(stranger, false))).containsOnly(true);
        assertThat(List.of(checks(fan, false), checks(stranger, true))).containsOnly(false);
    }

    @Test
    void knownFollowersMustHaveTheTrueTotal() {
        int viewer = truth.lists().ordinary(Direction.FOLLOWING);
        List<Entry> known = truth.lists()
                .entries(viewer, Direction.FOLLOWING)
                .filter(entry -> graph.follows(graph.user(entry.id()), STAR))
                .sorted()
                .toList();

        assertThat(IntStream.range(0, 200)
                        .filter(total -> new KnownFollowers(truth, viewer, STAR)
                                .accepts(page(known.subList(0, 20), true).put("total", total))))
                .containsExactly(known.size());
    }

    private boolean checks(int other, boolean followedBy) {
        var item = Map.of("userId", "" + graph.id(other), "followedBy", followedBy);
        return new Check(truth, STAR, List.of(other)).accepts(json(Map.of("items", List.of(item))));
    }

    private static ObjectNode page(List<Entry> entries, boolean hasNext) {
        var items = entries.stream()
                .map(entry -> Map.of("userId", "" + entry.id(), "since", "" + Instant.ofEpochMilli(entry.since())))
                .toList();
        return ((ObjectNode) json(Map.of("items", items))).put("nextCursor", hasNext ? "next" : null);
    }

    private static JsonNode json(Object value) {
        return JsonMapper.shared().valueToTree(value);
    }
}
