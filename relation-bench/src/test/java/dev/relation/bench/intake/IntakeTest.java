package dev.relation.bench.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Report;
import dev.relation.bench.report.Result;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Follow;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.request.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntakeTest {
    private static final Map<String, Object> SETTINGS = Map.of("messages", 1000, "events", false);

    @Test
    void aBurstIsOfNewPairsAndFavoursTheWellKnown() {
        Graph graph = Graph.generate(10_000, 1);
        List<Follow> burst = Stream.generate(new Traffic(new Truth(new Lists(graph)), 1).growth())
                .limit(10_000)
                .toList();

        assertThat(new HashSet<>(burst)).hasSize(10_000);
        assertThat(burst)
                .noneMatch(follow -> follow.user() == follow.other() || graph.follows(follow.user(), follow.other()));
        assertThat(burst.stream()
                        .filter(follow -> follow.other() < graph.users() / 10)
                        .count())
                .isGreaterThan(4000);
    }

    @Test
    void aStallCountsAgainstTheTenthsThatFollowIt() {
        var tenths = new Tenths(1000);

        assertThat(tenths.note(250, 1)).containsExactly(250L, 250L);
        assertThat(tenths.note(250, 5)).isEmpty();
        tenths.note(1000, 16);

        assertThat(tenths.rates()).containsExactly(250L, 250L, 83L, 50L, 50L, 50L, 50L, 50L, 50L, 50L);
    }

    @Test
    void growthIsMeasuredOnlyAgainstARunWithTheSameSettings(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("small.json"),
                new Report(10_000, 2500, 1, 2, 5, 2, SETTINGS, List.of(taking(3))).json());

        assertThat(Growth.from(file, SETTINGS).to(taking(4)).figures().headline())
                .isEqualTo(0.75);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Growth.from(file, Map.of("messages", 1000, "events", true)));
        assertThatIllegalArgumentException().isThrownBy(() -> Growth.from(folder.resolve("missing"), SETTINGS));
    }

    private static Result taking(int seconds) {
        Throughput copied = Throughput.ofRound("relation", 1200, seconds, Map.of("server", 1.0));
        return new Result("intake", "", null, new Figures(null, List.of(copied), List.of(), Map.of()), null);
    }
}
