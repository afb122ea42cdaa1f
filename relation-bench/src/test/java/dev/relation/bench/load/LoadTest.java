package dev.relation.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.request.Follow;
import dev.relation.bench.request.Plain;
import dev.relation.bench.request.Request.Signed;
import dev.relation.stack.host.Loopback;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoadTest {
    private static final Duration SHORT = Duration.ofMillis(200);
    private static final Signed PING = new Plain("GET /v1/ping").signed("token");
    private static final Signed BUSY = new Plain("GET /busy").signed("token");

    private final AtomicLong served = new AtomicLong();
    private final EventLoopGroup threads = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final HttpServer server;
    private final Client client;

    LoadTest() throws IOException {
        server = HttpServer.create(
                new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), Loopback.findFree(1)), 128);
        server.createContext("/", exchange -> {
            served.incrementAndGet();
            byte[] body = "{\"changed\": false}".getBytes(UTF_8);
            exchange.sendResponseHeaders(exchange.getRequestURI().getPath().equals("/busy") ? 503 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        client = new RestClient(threads.next(), server.getAddress().getPort());
    }

    @AfterEach
    void stop() {
        client.close();
        server.stop(0);
        var _ = threads.shutdownGracefully();
    }

    @Test
    void aClosedLoopCountsExactlyWhatWasServed() throws InterruptedException {
        assertThat(Load.closedLoop(client, () -> PING, SHORT)).isEqualTo(served.get());
    }

    @Test
    void anOpenLoopSendsEveryRequestThatIsDue() throws InterruptedException {
        assertThat(Load.openLoop(client, () -> PING, 1_000, SHORT).getTotalCount())
                .isEqualTo(200);
        assertThat(served).hasValue(200);
    }

    @Test
    void oneBadStatusFailsTheBurst() {
        var sent = new AtomicLong();

        assertThatThrownBy(() -> Load.openLoop(client, () -> sent.incrementAndGet() == 7 ? BUSY : PING, 100, SHORT))
                .isInstanceOf(WrongAnswer.class)
                .hasMessageContaining("GET /busy failed: 503");
    }

    @Test
    void aWrongBodyFailsTheBurst() {
        Signed follow = new Follow(Graph.generate(10_000, 1), 1, 2).signed("token");

        assertThatThrownBy(() -> Load.openLoop(client, () -> follow, 100, SHORT))
                .isInstanceOf(WrongAnswer.class)
                .hasMessageContaining("wrongly answered");
    }

    @Test
    void aPollTakesABusyStoreForNotYet() throws InterruptedException {
        assertThat(Calls.poll(client, BUSY)).isEmpty();
        assertThat(Calls.poll(client, PING)).isPresent();
    }
}
