package dev.relation.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandlers;
import com.sun.net.httpserver.HttpServer;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.Shape;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalCommandsTest {
    @TempDir
    Path home;

    @Test
    void withoutAStackDownSucceedsAndTheOthersSayWhatToDo() {
        assertThat(run("down", "--purge").status()).isZero();
        assertThat(run("env").status()).isEqualTo(1);
        assertThat(run("status").err()).contains("run 'relation up'");
    }

    @Test
    void envExportsTheAddressesAndAToken() throws IOException {
        Plan plan = stoppedStack();

        assertThat(run("env").out())
                .contains("export RELATION_URL=" + plan.url(), "export RELATION_GRPC=" + plan.grpc())
                .containsPattern("export RELATION_TOKEN=ey\\S+");
    }

    @Test
    void envListsTheInstancesOnlyIfThereAreSeveral() throws IOException {
        stoppedStack();
        assertThat(run("env").out()).doesNotContain("RELATION_URLS");

        Plan plan = stoppedStack(StackOptions.defaults().withInstances(2).shapeFrom(Shape.DEFAULT));
        assertThat(run("env").out())
                .contains("export RELATION_URLS=" + plan.url() + ","
                        + plan.instances().get(1).url());
    }

    @Test
    void aRunningInstanceAnswersForAStoppedOne() throws Exception {
        Plan plan = stoppedStack(StackOptions.defaults().withInstances(2).shapeFrom(Shape.DEFAULT));
        var second = HttpServer.create(
                new InetSocketAddress(
                        InetAddress.ofLiteral(Loopback.HOST),
                        plan.instances().get(1).httpPort()),
                0);
        second.createContext("/", HttpHandlers.of(200, new Headers(), "{\"users\":7}"));
        second.start();
        var process = new Daemon(Files.createDirectory(home.resolve("server-1")));
        process.spawn(List.of("sleep", "600"));
        var afterEnv = Map.of("RELATION_HOME", "" + home, "RELATION_URL", "" + plan.url(), "RELATION_TOKEN", "any");
        try {
            assertThat(List.of(run("status"), Run.of(afterEnv, "status")))
                    .allSatisfy(run -> assertThat(run.out()).containsIgnoringWhitespaces("Users 7"));
            process.freeze();
            assertThat(run("status").err()).contains("nothing answers at " + plan.url());
        } finally {
            process.kill();
            second.stop(0);
        }
    }

    @Test
    void envNamesKafkaOnlyIfTheStackHasIt() throws IOException {
        stoppedStack();
        assertThat(run("env").out()).doesNotContain("RELATION_KAFKA");

        Plan plan = stoppedStack(StackOptions.defaults().withExtras(Extra.KAFKA).shapeFrom(Shape.DEFAULT));
        assertThat(run("env").out())
                .contains("export RELATION_KAFKA=" + plan.kafka().address());
    }

    @ParameterizedTest
    @ValueSource(strings = {"up --redis cluster", "up --replica", "up --shards 3"})
    void aShapeThatNeedsANewStackIsRefused(String line) throws IOException {
        stoppedStack();

        Run run = run(line.split(" "));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("purge it to start again");
    }

    @Test
    void tokensAreSignedWithTheServersSecret() throws Exception {
        stoppedStack();
        var verifier = new MACVerifier(Stack.open(home, StackOptions.defaults())
                .orElseThrow()
                .serverSettings()
                .get("relation.auth.secret"));

        SignedJWT user = SignedJWT.parse(run("token", "--user", "7").out());
        SignedJWT service = SignedJWT.parse(run("token", "--scope", "service").out());

        assertThat(user.verify(verifier)).isTrue();
        assertThat(user.getPayload().toJSONObject())
                .containsOnlyKeys("sub", "aud", "exp")
                .containsEntry("sub", "7");
        assertThat(user.getJWTClaimsSet().getExpirationTime()).isInTheFuture();
        assertThat(service.getJWTClaimsSet().getClaim("scope")).isEqualTo("service");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "upp",
                "up --port 70000",
                "up --instances 0",
                "up --docker",
                "up --redis ring",
                "up --with kafka,spark",
                "up --with kafka --without search,kafka",
                "local kill kafka",
                "local promote mysql-0",
                "token",
                "token --user -1",
                "token --user 1 --scope admin",
                "local melt redis",
                "local kill mysql-9",
                "import"
            })
    void wrongUsageEndsWithStatusTwo(String line) throws IOException {
        stoppedStack();

        Run run = run(line.split(" "));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("relation: ");
        assertThat(run.out()).isEmpty();
    }

    private Plan stoppedStack() throws IOException {
        return stoppedStack(Shape.DEFAULT);
    }

    private Plan stoppedStack(Shape shape) throws IOException {
        Plan plan = Plan.generate(Plan.FREE_PORTS, shape);
        plan.save(home.resolve("stack.properties"));
        return plan;
    }

    private Run run(String... arguments) {
        return Run.of(Map.of("RELATION_HOME", home.toString()), arguments);
    }
}
