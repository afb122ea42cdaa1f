package dev.relation.tests;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.BiConsumer;

/** Gets between a caller and a real port. */
public final class Proxies {
    private Proxies() {}

    /** The hook gets each call's name and arguments first, and fails the call by throwing. */
    public static <T> T before(Class<T> port, T real, BiConsumer<String, Object[]> hook) {
        return Reflection.newProxy(port, (_, method, arguments) -> {
            hook.accept(method.getName(), arguments);
            return invoke(real, method, arguments);
        });
    }

    /** Throws what the method throws. */
    public static Object invoke(Object real, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(real, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
