package dev.relation.tests.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.v1.RelationProto.StatsRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds the alert rules, the dashboard and the docs to a real scrape. */
class RulesAndDashboardTest {
    private static final String STRING = "\"[^\"]*\"";
    private static final String GROUPING = "\\b(?:by|on) \\(([^)]*)\\)";
    private static final Pattern SELECTOR = Pattern.compile("\\b([a-z_]\\w*+)(?!\\s*\\()(\\{[^}]*})?");
    private static final Set<String> OPERATORS = Set.of("and", "or", "unless");
    private static final Set<String> ADDED_BY_PROMETHEUS = Set.of("job", "instance");

    private static Scrape scrape;
    private static List<JsonNode> alerts;

    @BeforeAll
    static void scrapeAfterACallOfEachKind() throws IOException {
        Target server = Target.shared();
        server.ok("GET", "/v1/stats");
        server.overGrpc(Target.TOKENS.admin(), stub -> stub.getStats(StatsRequest.getDefaultInstance()));
        scrape = await().until(
                        server::scrape,
                        each -> each.names()
                                .containsAll(List.of(
                                        "relation_binlog_headroom_seconds",
                                        "relation_follows",
                                        "relation_jobs_pending")));
        Object rules = new Yaml().load(read("deploy/prometheus/alerts.yml"));
        alerts = JsonMapper.shared().valueToTree(rules).findParents("alert");
    }

    @Test
    void theAlertsUseOnlyMetricsAndLabelsThatExist() {
        assertThat(alerts)
                .isNotEmpty()
                .allSatisfy(alert -> assertExists(
                        alert.required("expr").asString(),
                        groups(
                                "\\$labels\\.(\\w+)",
                                alert.required("annotations").toString())));
    }

    @Test
    void theDashboardUsesOnlyMetricsAndLabelsThatExist() throws IOException {
        assertThat(JsonMapper.shared()
                        .readTree(read("deploy/grafana/relation.json"))
                        .findParents("expr"))
                .isNotEmpty()
                .allSatisfy(query -> assertExists(
                        query.required("expr").asString(),
                        groups("\\{\\{(\\w+)}}", query.path("legendFormat").asString(""))));
    }

    @Test
    void theRunbookHasASectionForEachAlertAndNoOther() throws IOException {
        assertThat(groups("(?m)^### (\\w+)$", read("docs/runbook.md")))
                .containsExactlyElementsOf(alerts.stream()
                        .map(alert -> alert.required("alert").asString())
                        .toList());
        assertThat(alerts)
                .allSatisfy(alert -> assertThat(alert.at("/annotations/runbook").asString())
                        .isEqualTo("docs/runbook.md#"
                                + alert.required("alert").asString().toLowerCase(Locale.ROOT)));
    }

    @Test
    void theDocsListEachOfOurMetricsAndNameNoOther() throws IOException {
        String ours = "\\b(relation_\\w+)";
        assertThat(Set.copyOf(groups(ours, read("docs/monitoring.md"))))
                .containsExactlyInAnyOrderElementsOf(groups(ours, String.join(" ", scrape.names())));
        assertThat(groups(ours, read("docs/runbook.md"))).isSubsetOf(scrape.names());
    }

    private static void assertExists(String query, List<String> shownLabels) {
        String bare = query.replaceAll(STRING, "").replaceAll("\\[[^]]*]", "");
        Set<String> offered = new HashSet<>();
        var selectors = SELECTOR.matcher(bare.replaceAll(GROUPING, ""))
                .results()
                .filter(selector -> !OPERATORS.contains(selector.group(1)))
                .toList();
        assertThat(selectors).as(query).isNotEmpty().allSatisfy(selector -> {
            Set<String> labels = new HashSet<>(ADDED_BY_PROMETHEUS);
            if (!selector.group(1).equals("up")) {
                assertThat(selector.group(1)).isIn(scrape.names());
                labels.addAll(scrape.labelsOf(selector.group(1)));
            }
            assertThat(groups("(\\w+)[=!]", String.valueOf(selector.group(2)))).isSubsetOf(labels);
            offered.addAll(labels);
        });
        assertThat(groups("(\\w+)", String.join(",", groups(GROUPING, bare))))
                .as(query)
                .isSubsetOf(offered);
        assertThat(shownLabels).as(query).isSubsetOf(offered);
    }

    private static List<String> groups(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String read(String file) throws IOException {
        return Files.readString(Path.of("..", file));
    }
}
