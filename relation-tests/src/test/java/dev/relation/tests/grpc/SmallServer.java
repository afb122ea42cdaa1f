package dev.relation.tests.grpc;

import com.google.common.reflect.Reflection;
import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.read.Freshness;
import dev.relation.core.read.ListStreams;
import dev.relation.core.service.Exports;
import dev.relation.core.service.Names;
import dev.relation.core.service.Reads;
import dev.relation.core.service.Suggestions;
import dev.relation.core.service.Writes;
import dev.relation.core.service.admin.Imports;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.store.search.People;
import dev.relation.core.write.Truth;
import dev.relation.server.auth.Authenticator;
import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Tracing;
import dev.relation.stack.host.Loopback;
import dev.relation.tests.SharedService;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.grpc.server.autoconfigure.GrpcServerAutoConfiguration;
import org.springframework.boot.grpc.server.autoconfigure.health.GrpcServerHealthAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.ComponentScan;

/**
 * The gRPC layer alone, with settings of a test's choosing. Everyone has an endless list of followers, and a read of
 * settings waits at a gate.
 */
final class SmallServer implements AutoCloseable {
    @ComponentScan("dev.relation.server.grpc")
    @ImportAutoConfiguration({
        SslAutoConfiguration.class,
        GrpcServerAutoConfiguration.class,
        GrpcServerHealthAutoConfiguration.class
    })
    static class GrpcOnly {}

    final MeterRegistry meters = new SimpleMeterRegistry();
    final AtomicInteger pagesRead = new AtomicInteger();
    final Semaphore gate = new Semaphore(0);
    final String address;
    final ConfigurableApplicationContext context;

    SmallServer(String... settings) {
        SharedService service = SharedService.get();
        int port = Loopback.findFree(1);
        address = Loopback.HOST + ":" + port;
        Tables endless = Reflection.newProxy(Tables.class, (_, _, arguments) -> page((PageRequest) arguments[2]));
        Truth gated = Reflection.newProxy(Truth.class, (_, _, _) -> {
            gate.acquire();
            return true;
        });
        Policy policy = service.bean(Policy.class);
        Quotas quotas = new Quotas(1_000_000, 1_000_000, 1);
        List<Object> beans = List.of(
                new Exports(
                        new ListStreams(service.bean(SlotMap.class), endless, service.bean(Freshness.class)),
                        service.bean(People.class),
                        service.bean(Truth.class),
                        policy,
                        quotas),
                new Reads(null, null, gated, policy, quotas),
                new CallMeters(meters),
                new Tracing.Off(),
                service.bean(Writes.class),
                service.bean(Names.class),
                service.bean(Suggestions.class),
                service.bean(Imports.class),
                service.bean(Monitor.class),
                service.bean(Operations.class),
                service.bean(Authenticator.class));
        Stream<String> fixed = Stream.of(
                "spring.config.location=classpath:grpc.yml",
                "spring.main.banner-mode=off",
                "spring.grpc.server.address=" + Loopback.HOST,
                "spring.grpc.server.port=" + port);
        context = new SpringApplicationBuilder(GrpcOnly.class)
                .web(WebApplicationType.NONE)
                .initializers((ConfigurableApplicationContext fresh) -> beans.forEach(bean ->
                        fresh.getBeanFactory().registerSingleton(bean.getClass().getName(), bean)))
                .run(Stream.concat(fixed, Stream.of(settings))
                        .map(setting -> "--" + setting)
                        .toArray(String[]::new));
    }

    @Override
    public void close() {
        context.close();
    }

    private Page page(PageRequest request) {
        pagesRead.incrementAndGet();
        long top = request.after().userId();
        return Page.of(
                LongStream.rangeClosed(1, request.fetchSize())
                        .mapToObj(step -> new Entry(top - step, 1))
                        .toList(),
                request);
    }
}
