package dev.relation.tests.http;

import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.read.Freshness;
import dev.relation.core.read.ListStreams;
import dev.relation.core.read.StatsReader;
import dev.relation.core.service.Exports;
import dev.relation.core.service.Names;
import dev.relation.core.service.Reads;
import dev.relation.core.service.Suggestions;
import dev.relation.core.service.Writes;
import dev.relation.core.service.admin.GraphExport;
import dev.relation.core.service.admin.Imports;
import dev.relation.core.service.admin.Loads;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.service.admin.Sharding;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.search.People;
import dev.relation.core.write.Truth;
import dev.relation.server.auth.AuthConfiguration;
import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Tracing;
import dev.relation.stack.plan.Tokens;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.http.converter.autoconfigure.HttpMessageConvertersAutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;

/**
 * The HTTP layer on a server of its own, for settings and faults that the shared service must not have. It has no
 * stores. Stats are a minute old, a test supplies the pages of an export, and any other call that gets as far as a
 * store fails unexpectedly.
 */
final class HttpLayer implements AutoCloseable {
    static final String SECRET = "a secret of at least thirty-two bytes";
    static final Tokens TOKENS = new Tokens(SECRET);

    @ImportAutoConfiguration({
        TomcatServletWebServerAutoConfiguration.class,
        DispatcherServletAutoConfiguration.class,
        WebMvcAutoConfiguration.class,
        JacksonAutoConfiguration.class,
        HttpMessageConvertersAutoConfiguration.class
    })
    @ComponentScan("dev.relation.server.rest")
    @Import(AuthConfiguration.class)
    static class Application {}

    final MeterRegistry meters = new SimpleMeterRegistry();
    private final ConfigurableApplicationContext context;
    private volatile Function<ListKind, Page> pages;

    HttpLayer(String... settings) {
        context = new SpringApplicationBuilder(Application.class)
                .bannerMode(Banner.Mode.OFF)
                .registerShutdownHook(false)
                .properties(
                        "spring.config.name=http",
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "server.shutdown=immediate",
                        "relation.auth.secret=" + SECRET)
                .properties(settings)
                .initializers((GenericApplicationContext beans) -> services()
                        .forEach(service -> beans.getBeanFactory()
                                .registerSingleton(service.getClass().getName(), service)))
                .run();
    }

    Client nobody() {
        return new Client("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"));
    }

    Client admin() {
        return nobody().bearing(TOKENS.admin());
    }

    void exportFrom(Function<ListKind, Page> pages) {
        this.pages = pages;
    }

    @Override
    public void close() {
        context.close();
    }

    private List<Object> services() {
        SlotMap slots = SlotMap.even(1);
        var board = new LaneBoard();
        var mark = new Mark(0, GtidSet.EMPTY, System.currentTimeMillis() - 60_000);
        board.post(LaneId.mirror(0, 0), new Position.Streaming(1, "", mark, List.of()));
        var freshness = new Freshness(slots, board, Duration.ofSeconds(2));
        var stats = new StatsReader(slots, stub(Counter.class, _ -> new Stats(2, 1)), freshness);
        var lists = new ListStreams(
                slots,
                stub(Tables.class, arguments -> pages.apply((ListKind) arguments[1])),
                new Freshness(slots, board, Duration.ofDays(1)));
        var policy = new Policy(null);
        var quotas = new Quotas(100, 200, 400);
        return List.of(
                new Reads(null, stats, null, policy, quotas),
                new CallMeters(meters),
                new Tracing.Off(),
                new Writes(null, null, null, null, quotas),
                new Exports(lists, stub(People.class, _ -> ""), stub(Truth.class, _ -> false), policy, quotas),
                new Imports(null, null, null, null),
                new GraphExport(null),
                new Suggestions(null, quotas),
                new Names(null, null, policy, quotas),
                new Loads(null, null, null),
                new Sharding(null, null),
                new Operations(new Lanes(List::of, Set.of(), null), null, null, null, null, null, null),
                new Monitor(null, null, null, null, null, null));
    }

    private static <T> T stub(Class<T> port, Function<Object[], Object> answer) {
        return port.cast(Proxy.newProxyInstance(
                port.getClassLoader(), new Class<?>[] {port}, (_, _, arguments) -> answer.apply(arguments)));
    }
}
