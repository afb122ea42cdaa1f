package dev.relation.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.stack.host.Loopback;
import dev.relation.stack.plan.Endpoint;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.DriverManager;
import java.sql.SQLException;

/** One command to a store, and the first value or line of its answer. */
final class Calls {
    private Calls() {}

    static String sql(Endpoint login, String query) throws SQLException {
        try (var connection = DriverManager.getConnection(login.url(), login.username(), login.password());
                var statement = connection.createStatement()) {
            return statement.execute(query) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : "";
        }
    }

    static String redis(Endpoint redis, String command) throws IOException {
        try (var socket = Loopback.connect(redis.port())) {
            socket.getOutputStream().write(("AUTH " + redis.password() + "\r\n" + command + "\r\n").getBytes(UTF_8));
            var answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            assertThat(answers.readLine()).isEqualTo("+OK");
            return answers.readLine();
        }
    }
}
