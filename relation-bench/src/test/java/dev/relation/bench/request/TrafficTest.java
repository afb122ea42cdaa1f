package dev.relation.bench.request;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TrafficTest {
    private final Graph graph = Graph.generate(10_000, 1);
    private final Truth truth = new Truth(new Lists(graph));
    private final Traffic traffic = new Traffic(truth, 1);

    @Test
    void usersAreDrawnByZipfOverAllOfThem() {
        var drawn = new int[graph.users()];
        IntStream.generate(traffic::popular).limit(500_000).forEach(user -> drawn[user]++);

        assertThat((double) drawn[0] / drawn[9]).isCloseTo(Math.pow(10, 0.99), withinPercentage(5));
        assertThat(IntStream.of(drawn).min().orElseThrow()).isPositive();
    }

    @Test
    void theMixHasItsStatedShares() {
        Map<Class<?>, Long> kinds =
                Stream.generate(traffic::mix).limit(100_000).collect(groupingBy(Object::getClass, counting()));

        Map.of(
                        Page.class,
                        44_550L,
                        Check.class,
                        34_650L,
                        Count.class,
                        17_820L,
                        KnownFollowers.class,
                        1_980L,
                        Follow.class,
                        1_000L)
                .forEach((kind, share) -> assertThat(kinds.get(kind)).isCloseTo(share, withinPercentage(10)));
    }

    @Test
    void everyFollowIsNew() {
        List<Follow> follows = Stream.concat(
                        Stream.generate(traffic::follow).limit(5_000),
                        Stream.generate(traffic.followsOfOne()).limit(5_000).map(Follow.class::cast))
                .toList();

        assertThat(Set.copyOf(follows))
                .hasSize(10_000)
                .noneMatch(follow -> follow.user() == follow.other() || graph.follows(follow.user(), follow.other()));
        assertThat(truth.follows()).isEqualTo(20_000);
    }

    @Test
    void anEndUserActsOnlyAsThemselves() {
        Stream.generate(traffic.endUsers(Integer::toString)).limit(5_000).forEach(call -> {
            int user = Integer.parseInt(call.token());
            int actor = switch (call.request()) {
                case Check check -> check.user();
                case Follow follow -> follow.user();
                default -> user;
            };

            assertThat(actor).isEqualTo(user);
        });
    }
}
