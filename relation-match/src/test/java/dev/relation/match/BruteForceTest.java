package dev.relation.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.match.graph.GraphBuilder;
import dev.relation.match.graph.Profile;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.Planner;
import dev.relation.match.plan.Techniques;
import dev.relation.match.search.Tasks;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each case plans for another graph, so that small graphs get the plans of large ones too. */
class BruteForceTest {
    private static final int CASES = Integer.getInteger("match.cases", 250);

    /** Ids that need both halves of a long. */
    private static final long FIRST_ID = Long.MAX_VALUE - 1000;

    @TempDir
    Path folder;

    @Test
    void countsListsAndCountsPerUserAgreeWithTryingEverything() {
        List<Profile> others = Stream.of(30, 300, 30_000).map(this::profile).toList();
        int withMatches = 0;
        for (int seed = 0; seed < CASES; seed++) {
            var random = new Random(seed * 7919L);
            var truth = new BruteForce(random, seed % 25 < 23 ? 2 + seed % 5 : seed % 25 - 16);
            Map<String, int[]> matches = truth.matches();
            withMatches += matches.isEmpty() ? 0 : 1;
            try (var graph = Searched.of(folder, builder -> add(truth.follows, builder))) {
                var each = new Case(random, truth, graph, others, "seed " + seed + ": " + truth.pattern());
                each.checkCount(matches.size());
                each.checkPerUser(matches.values());
                each.checkList(matches.keySet(), false);
                each.checkList(matches.keySet(), true);
            }
        }
        assertThat(withMatches).isGreaterThan(CASES * 3 / 4);
    }

    private Profile profile(int users) {
        try (var graph = Searched.skewed(folder, new Random(users), users)) {
            return graph.profile();
        }
    }

    private static void add(boolean[][] follows, GraphBuilder builder) {
        for (int u = 0; u < follows.length; u++) {
            for (int v = 0; v < follows.length; v++) {
                if (follows[u][v] || u == v) {
                    builder.add(FIRST_ID + u, FIRST_ID + v);
                    builder.add(FIRST_ID + u, FIRST_ID + v);
                }
            }
        }
    }

    private record Case(Random random, BruteForce truth, Searched graph, List<Profile> others, String name) {
        void checkCount(int expected) {
            for (int plan = 0; plan < 3; plan++) {
                Techniques techniques = techniques();
                var job = new Job.Counting(planner(techniques).count(List.of(pattern())), split(), techniques);
                assertThat(job.counts(run(job, new ArrayList<>())))
                        .as("%s%n%s", name, job.explain())
                        .containsExactly(BigInteger.valueOf(expected));
            }
        }

        void checkPerUser(Collection<int[]> matches) {
            var counts = new HashMap<Long, Integer>();
            matches.stream()
                    .flatMapToInt(Arrays::stream)
                    .forEach(user -> counts.merge(FIRST_ID + user, 1, Integer::sum));
            var rows = new ArrayList<String>();
            Techniques techniques = techniques();
            Outcome outcome = run(
                    new Job.PerUser(
                            planner(techniques).countPerUser(pattern()),
                            3,
                            true,
                            Tasks.whole(graph.profile(), 2),
                            techniques),
                    rows);

            assertThat(rows.stream().sorted())
                    .as(name)
                    .isEqualTo(counts.keySet().stream()
                            .sorted()
                            .map(id -> id + "," + counts.get(id))
                            .toList());
            assertThat(outcome.leaders().best().stream()
                            .map(leader -> leader.count().intValue()))
                    .as(name)
                    .isEqualTo(counts.values().stream()
                            .sorted(Comparator.reverseOrder())
                            .limit(3)
                            .toList());
        }

        void checkList(Set<String> expected, boolean compressed) {
            Techniques techniques = techniques();
            Job job = new Job.Listing(planner(techniques).list(pattern(), compressed), split(), techniques);
            var rows = new ArrayList<String>();
            run(job, rows);
            var listed = new ArrayList<String>();
            for (String row : rows) {
                var vertices = new ArrayList<Integer>();
                var cells = new ArrayList<String>();
                for (int column = 0; column < job.columns().size(); column++) {
                    for (String vertex : job.columns().get(column).split(" ", -1)) {
                        vertices.add(Integer.parseInt(vertex.substring(1)));
                        cells.add(column + ":" + row.split(",", -1)[column]);
                    }
                }
                int before = listed.size();
                expand(vertices, cells, new int[truth.size], 0, listed);
                assertThat(listed.size())
                        .as("%s: the row %s holds a match", name, row)
                        .isGreaterThan(before);
            }
            assertThat(listed.size()).as("%s%n%s", name, job.explain()).isEqualTo(expected.size());
            assertThat(new HashSet<>(listed).equals(expected)).as(name).isTrue();
        }

        /** Picks different users, and those of one column in one order. */
        private void expand(List<Integer> vertices, List<String> cells, int[] users, int next, List<String> keys) {
            if (next == users.length) {
                keys.add(truth.key(users).orElse("no match"));
                return;
            }
            boolean sameColumn = next > 0 && cells.get(next).equals(cells.get(next - 1));
            for (String id : cells.get(next).substring(2).split(" ", -1)) {
                int user = (int) (Long.parseLong(id) - FIRST_ID);
                if (vertices.subList(0, next).stream().noneMatch(vertex -> users[vertex] == user)
                        && !(sameColumn && user < users[vertices.get(next - 1)])) {
                    users[vertices.get(next)] = user;
                    expand(vertices, cells, users, next + 1, keys);
                }
            }
        }

        @CanIgnoreReturnValue
        private Outcome run(Job job, List<String> rows) {
            List<String> shared = Collections.synchronizedList(rows);
            return graph.run(job, random.nextBoolean() ? 500 : Long.MAX_VALUE, line -> shared.add(line.toString()));
        }

        private Pattern pattern() {
            Pattern pattern = Pattern.parse(truth.pattern());
            return truth.induced ? pattern.induced() : pattern;
        }

        private Techniques techniques() {
            return new Techniques(
                    random.nextInt(5) > 0, List.of(0, 5, 2048, 2048).get(random.nextInt(4)));
        }

        private Planner planner(Techniques techniques) {
            return new Planner(others.get(random.nextInt(others.size())), techniques);
        }

        private Tasks split() {
            return new Tasks(graph.profile().users(), List.of(3, 2), 4);
        }
    }
}
