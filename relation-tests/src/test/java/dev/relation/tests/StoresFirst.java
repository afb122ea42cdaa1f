package dev.relation.tests;

import java.util.Comparator;
import java.util.Set;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/** The tests of one module use a store as their own, so they run before the service begins to feed it. */
public final class StoresFirst implements ClassOrderer {
    private static final Set<String> OF_ONE_MODULE = Set.of(
            "dev.relation.tests.cdc",
            "dev.relation.tests.mysql",
            "dev.relation.tests.neo4j",
            "dev.relation.tests.redis");

    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(Comparator.comparing(
                        each -> !OF_ONE_MODULE.contains(each.getTestClass().getPackageName())));
    }
}
