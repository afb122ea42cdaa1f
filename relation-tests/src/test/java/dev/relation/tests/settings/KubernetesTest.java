package dev.relation.tests.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.mysql.MySqlSettings;
import dev.relation.server.auth.AuthSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.neo4j.autoconfigure.Neo4jProperties;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class KubernetesTest {
    private final Map<String, JsonNode> kinds = new HashMap<>();

    @Test
    void theExamplesSettingsAndSecretsBindAndItsPortsAreTheServers() throws IOException {
        for (Object document : new Yaml().loadAll(Files.readString(Path.of("../deploy/kubernetes/relation.yaml")))) {
            JsonNode resource = JsonMapper.shared().valueToTree(document);
            kinds.put(resource.get("kind").asString(), resource);
        }
        JsonNode container = kinds.get("Deployment").at("/spec/template/spec/containers/0");
        Map<String, Object> variables = new HashMap<>();
        for (JsonNode variable : container.get("env")) {
            JsonNode value = variable.has("value") ? variable.get("value") : variable.at("/valueFrom/secretKeyRef/key");
            variables.put(variable.get("name").asString(), value.asString());
        }

        Binder settings = Environments.checked(
                kinds.get("ConfigMap").at("/data/application.yml").asString(), variables);

        MySqlSettings mysql =
                settings.bind("relation.mysql", MySqlSettings.class).get();
        assertThat(mysql.urls()).hasSize(2);
        assertThat(mysql.password()).isEqualTo("mysql-password");
        assertThat(settings.bind("relation.auth", AuthSettings.class).get().audience())
                .isEqualTo("relation");
        assertThat(settings.bind("spring.data.redis", DataRedisProperties.class)
                        .get()
                        .getPassword())
                .isEqualTo("redis-password");
        assertThat(settings.bind("spring.neo4j", Neo4jProperties.class)
                        .get()
                        .getAuthentication()
                        .getPassword())
                .isEqualTo("neo4j-password");
        assertThat(settings.bind("spring.config.additional-location", String.class)
                        .get())
                .isEqualTo(container.at("/volumeMounts/0/mountPath").asString() + "/");
        assertThat(container.get("ports").findValues("containerPort"))
                .extracting(JsonNode::asInt)
                .containsExactly(
                        settings.bind("server.port", Integer.class).get(),
                        settings.bind("spring.grpc.server.port", Integer.class).get());
    }
}
