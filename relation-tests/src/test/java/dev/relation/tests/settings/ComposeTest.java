package dev.relation.tests.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.install.MavenProgram;
import dev.relation.stack.program.Kafka;
import dev.relation.stack.program.Neo4j;
import dev.relation.stack.program.OpenSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The compose file has to repeat what the local stack knows, and must not drift from it. */
class ComposeTest {
    private final JsonNode services;

    ComposeTest() throws IOException {
        Object file = new Yaml().load(Files.readString(Path.of("../docker-compose.yml")));
        services = JsonMapper.shared().valueToTree(file).required("services");
    }

    @Test
    void theImagesHaveTheLocalStacksVersions() {
        assertThat(services.findValuesAsString("image"))
                .containsOnly(
                        "mysql:" + CondaPrograms.MYSQL_VERSION,
                        "redis:" + CondaPrograms.REDIS_VERSION,
                        "neo4j:" + MavenProgram.NEO4J.version(),
                        "apache/kafka:" + MavenProgram.KAFKA.version(),
                        "opensearchproject/opensearch:" + CondaPrograms.OPENSEARCH_VERSION,
                        "relation:local");
    }

    @Test
    void theStoresHaveTheLocalStacksSettings() {
        assertHas(
                "kafka",
                Kafka.SETTINGS,
                key -> "KAFKA_" + key.toUpperCase(Locale.ROOT).replace('.', '_'));
        assertHas(
                "neo4j",
                Neo4j.SETTINGS,
                key -> "NEO4J_" + key.replace("_", "__").replace('.', '_'));
        assertHas("search", OpenSearch.SETTINGS, key -> key);
    }

    private void assertHas(String service, Map<String, String> settings, UnaryOperator<String> variable) {
        JsonNode environment = services.required(service).required("environment");
        assertThat(settings)
                .allSatisfy((key, value) -> assertThat(
                                environment.path(variable.apply(key)).asString(""))
                        .as(key)
                        .isEqualTo(value));
    }
}
