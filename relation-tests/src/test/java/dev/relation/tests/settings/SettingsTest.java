package dev.relation.tests.settings;

import static dev.relation.tests.settings.Environments.checked;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.server.RelationServer;
import dev.relation.server.settings.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.util.unit.DataSize;

class SettingsTest {
    private static final Catalog CATALOG = Catalog.scan();

    /** A default is in backticks. Other text there describes one that is not fixed. */
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(relation\\.[^`]+)` \\|(?: `([^`]*)` \\|)?");

    @Test
    void theReferenceTableHasEverySettingWithItsDefaultAndNoOther() throws IOException {
        Map<String, String> documented = ROW.matcher(Files.readString(Path.of("../docs/configuration.md")))
                .results()
                .collect(toMap(row -> row.group(1), row -> Objects.requireNonNullElse(row.group(2), "")));

        assertThat(documented)
                .containsEntry("relation.limits.follows", "10000")
                .containsExactlyInAnyOrderEntriesOf(CATALOG.settings().stream()
                        .collect(toMap(setting -> setting.name().toString(), Catalog.Setting::defaultValue)));
    }

    static Stream<String> amounts() {
        return CATALOG.settings().stream()
                .filter(setting -> Set.of(int.class, long.class, double.class, Duration.class, DataSize.class)
                        .contains(setting.type()))
                .map(setting -> setting.name().toString());
    }

    @ParameterizedTest
    @MethodSource("amounts")
    void aNegativeAmountIsRefusedByName(String name) {
        assertThatThrownBy(() -> checked(name + ": -1", Map.of())).rootCause().hasMessageContaining(name + " must");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "relation.role: master",
                "relation.auth.audience: ''",
                "relation.graph.enabled: perhaps",
                "relation.redis.ttl: soon",
                "relation.mysql.username: ''",
                "relation.mysql.tombstone-age: 45",
                "relation.local-cache-size: 900TB",
                "relation.http.cors-origins: app.example.com",
                "relation.graph: false",
                "relation.limits.folows: 5",
                "relation.role.name: all"
            })
    void aWrongValueOrKeyIsRefusedByName(String line) {
        assertThatThrownBy(() -> checked(line, Map.of())).hasStackTraceContaining(line.substring(0, line.indexOf(':')));
    }

    @Test
    void aMisspeltArgumentStopsTheServerBeforeAnythingElseAndItsValueIsNotPrinted() {
        assertThatThrownBy(
                        () -> RelationServer.main(new String[] {"--relation.auth.secrte=hush", "--relation.rol=all"}))
                .hasMessageContainingAll("no such setting", "relation.auth.secrte", "relation.rol")
                .hasMessageNotContaining("hush");
    }

    @Test
    void everySpellingThatSpringBindsIsTaken() throws IOException {
        Binder settings =
                checked("relation: {maxStaleness: 3s, limits.follows_per_day: 7, mysql.urls: [a, b]}", Map.of());

        assertThat(settings.bind("relation.limits.follows-per-day", Integer.class)
                        .get())
                .isEqualTo(7);
    }

    @Test
    void theVariablesOfClientsAndOfKubernetesAreNoSettings() throws IOException {
        Map<String, Object> variables = Stream.of(
                        "HOME",
                        "URL",
                        "TOKEN",
                        "GRPC",
                        "KAFKA",
                        "CACHE",
                        "SERVICE_HOST",
                        "SERVICE_PORT_GRPC",
                        "PORT",
                        "PORT_8080_TCP_ADDR",
                        "MYSQL_PORT",
                        "MYSQL_PASSWORD")
                .collect(toMap(name -> "RELATION_" + name, _ -> "127.0.0.1:1"));

        Binder settings = checked("relation.role: all", variables);

        assertThat(CATALOG.records())
                .allSatisfy((type, prefix) ->
                        assertThat(settings.bindOrCreate(prefix, type)).isNotNull());
        assertThat(settings.bind("relation.mysql.password", String.class).get()).isEqualTo("127.0.0.1:1");
    }
}
