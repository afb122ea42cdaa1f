package dev.relation.tests.mysql;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.relation.stack.plan.Endpoint;
import dev.relation.tests.SharedStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrantsTest {
    private static final Pattern GRANT = Pattern.compile("GRANT (.+) ON (\\S+) TO .*");

    @Test
    void theStackGrantsWhatTheFileDoesAndNoMore() throws IOException {
        assertThat(privileges(Sql.ofService(0).run("SHOW GRANTS FOR relation")))
                .contains("SELECT relation.*")
                .isEqualTo(privileges(Files.readAllLines(Path.of("../deploy/mysql/grants.sql"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FLUSH LOCAL STATUS",
                "SELECT user FROM mysql.user",
                "CREATE VIEW seen AS SELECT 1",
                "CREATE DATABASE another",
                "SET GLOBAL local_infile = ON",
                "SET sql_log_bin = OFF"
            })
    void theServicesLoginIsDeniedAnythingElse(String beyond) throws SQLException {
        Endpoint service = SharedStack.get().plan().mysql(0);
        try (var connection = DriverManager.getConnection(service.url(), service.username(), service.password());
                var statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute(beyond)).hasMessageContaining("denied");
        }
    }

    private static Set<String> privileges(List<String> statements) {
        return statements.stream()
                .map(statement -> GRANT.matcher(statement.replace("`", "")))
                .filter(Matcher::matches)
                .flatMap(grant ->
                        Splitter.on(", ").splitToStream(grant.group(1)).map(name -> name + " " + grant.group(2)))
                .collect(toSet());
    }
}
