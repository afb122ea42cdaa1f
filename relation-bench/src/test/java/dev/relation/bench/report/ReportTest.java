package dev.relation.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReportTest {
    private final Throughput ours = Throughput.ofRound("relation", 30_000, 1, Map.of("server", 0.5, "redis", 0.5))
            .plus(Throughput.ofRound("relation", 10_000, 1, Map.of("server", 0.5, "redis", 0.5)));
    private final Throughput theirs = Throughput.ofRound("baseline", 10_000, 1, Map.of("server", 2.0));
    private final Report report = new Report(
            20_000,
            5_000,
            1,
            2,
            5,
            2,
            Map.of("events", false),
            List.of(
                    new Result(
                            "mix",
                            "Reads & writes",
                            Target.atLeast(3),
                            new Figures(
                                    4.0, List.of(ours, theirs), List.of(), Map.of(), Map.of("heap", List.of(70L, 72L))),
                            null),
                    new Result("idle", "Idle", Target.atMost(10, "%"), Figures.ofLatency(12.0, List.of()), null),
                    new Result("grpc", "gRPC", Target.atLeast(1), Figures.NONE, "a wrong answer")));

    @Test
    void theTableHasEachFigureBesideItsTarget() {
        assertThat(report.text())
                .containsPattern("mix .* 4.00x +>= 3x +met")
                .containsPattern("idle .* 12.00% +<= 10% +MISSED")
                .containsPattern("grpc .* FAILED")
                .containsPattern("relation +20,000 +10,000 to 30,000 +20,000 .*redis 25.0")
                .contains("grpc: a wrong answer", "; events false", "mix, heap: [70, 72]");
    }

    @Test
    void theJsonSumsOverProcessesAndRounds() {
        JsonNode results = JsonMapper.shared().readTree(report.json()).required("results");

        assertThat(results.at("/0/throughput/0/perCpuSecond").asDouble()).isEqualTo(20_000);
        assertThat(results.at("/0/throughput/0/cpuSeconds/redis").asDouble()).isEqualTo(1);
        assertThat(results.findValuesAsString("met")).containsExactly("true", "false");
        assertThat(results.at("/2/failure").asString()).isEqualTo("a wrong answer");
    }

    @Test
    void theChartIsWellFormedAndItsBarsAreToScale() throws Exception {
        String svg = Chart.of(report, "baseline");

        var document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));

        assertThat(document.getElementsByTagName("g").getLength()).isEqualTo(1);
        assertThat(document.getDocumentElement().getTextContent()).contains("Reads & writes", "20,000 (4.0×)");
        assertThat(svg).containsSubsequence("width=\"400\"", "width=\"100\"");
    }
}
