package dev.relation.tests;

import com.google.common.base.Suppliers;
import dev.relation.server.RelationServer;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.Tokens;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole service, in this JVM, on the shared stack. Tests keep out of each other's way by using new users. */
public final class SharedService {
    private static final Supplier<SharedService> SERVICE = Suppliers.memoize(SharedService::new);

    private final Plan plan = SharedStack.get().plan();
    private final ConfigurableApplicationContext context;
    private final AtomicLong lastUser = new AtomicLong(1_000_000_000);

    private SharedService() {
        context = start(SharedStack.get().serverSettings());
        SharedStack.stopFirst(context::close);
    }

    public static SharedService get() {
        return SERVICE.get();
    }

    /** An instance in this JVM, which the caller closes. */
    public static ConfigurableApplicationContext start(Map<String, String> settings) {
        return new SpringApplicationBuilder(RelationServer.class)
                .registerShutdownHook(false)
                .run(settings.entrySet().stream()
                        .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                        .toArray(String[]::new));
    }

    public URI url() {
        return plan.url();
    }

    /** The host and port of gRPC. */
    public String grpc() {
        return plan.grpc();
    }

    public Tokens tokens() {
        return plan.tokens();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    /** An id that no test has used. */
    public long newUser() {
        return lastUser.incrementAndGet();
    }

    public List<Long> newUsers(int count) {
        return Stream.generate(this::newUser).limit(count).toList();
    }
}
