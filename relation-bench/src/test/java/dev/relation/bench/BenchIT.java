package dev.relation.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.bench.work.Work;
import dev.relation.stack.host.Tools;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BenchIT {
    @Test
    void everyWorkRunsOnATinyGraphWithNoWrongAnswer() throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Tools.java(),
                "-Drelation.server.jar=../relation-server/target/relation-server.jar",
                "-Drelation.bench.jar=target/relation-bench.jar",
                "-jar",
                "../relation-cli/target/relation-cli.jar",
                "bench",
                "--follows=10000",
                "--seconds=1",
                "--rounds=1",
                "--warm-up=1",
                "--json"));
        Stream.of(Work.values()).map(Work::toString).forEach(command::add);
        Process bench =
                new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();

        JsonNode report = JsonMapper.shared().readTree(bench.getInputStream());

        assertThat(report.findValuesAsString("failure")).isEmpty();
        assertThat(report.findValues("headline")).hasSize(Work.values().length - 1);
        assertThat(bench.waitFor()).isZero();
    }
}
