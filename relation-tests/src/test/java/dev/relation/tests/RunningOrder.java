package dev.relation.tests;

import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/** The same order on every machine: these packages, then the others, and within each by name. */
public final class RunningOrder implements ClassOrderer {
    private static final List<String> FIRST = List.of(
            // Each uses a store as its own, so it runs before the service begins to feed that store.
            "redis",
            "neo4j",
            "mysql",
            "cdc",
            // Warms up the service.
            "contract",
            // These dump, verify and rebuild all that there is, so they run while that is little.
            "streaming",
            "faults",
            "http");

    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(Comparator.comparing(
                        ClassDescriptor::getTestClass,
                        Comparator.comparingInt(RunningOrder::rank).thenComparing(Class::getName)));
    }

    private static int rank(Class<?> test) {
        int place = FIRST.indexOf(test.getPackageName().replace("dev.relation.tests.", ""));
        return place < 0 ? FIRST.size() : place;
    }
}
