package dev.relation.tests.neo4j;

import com.google.common.reflect.Reflection;
import dev.relation.tests.Proxies;
import java.util.function.Consumer;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Query;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.Values;

/** Shows each statement to a listener before it is sent. */
record Wiretap(Consumer<Query> listener) {
    /** Closing the result leaves {@code driver} open. */
    Driver on(Driver driver) {
        return tap(Driver.class, driver);
    }

    private <T> T tap(Class<T> type, T target) {
        return Reflection.newProxy(type, (_, method, arguments) -> {
            if (type == Driver.class && method.getName().equals("close")) {
                return null;
            }
            if (method.getName().equals("run")) {
                listener.accept(
                        arguments[0] instanceof Query query
                                ? query
                                : new Query((String) arguments[0], Values.value(arguments[1])));
            }
            return switch (Proxies.invoke(target, method, arguments)) {
                case Session session -> tap(Session.class, session);
                case Transaction transaction -> tap(Transaction.class, transaction);
                case null -> null;
                case Object result -> result;
            };
        });
    }
}
