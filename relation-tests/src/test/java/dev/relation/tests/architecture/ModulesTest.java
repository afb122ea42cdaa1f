package dev.relation.tests.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.relation.core.read.GraphReader;
import dev.relation.core.read.ListStreams;
import dev.relation.core.read.StatsReader;
import dev.relation.core.read.suggest.Prospects;
import dev.relation.core.read.suggest.Suggester;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Store;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Counter;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.PairActions;
import dev.relation.core.write.Standings;
import dev.relation.core.write.Truth;
import dev.relation.core.write.job.JobStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModulesTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.relation");

    private static final String CORE = "dev.relation.core..";
    private static final String[] API = {"dev.relation.client..", "dev.relation.v1.."};
    private static final String[] TRANSPORTS = {"dev.relation.server.rest..", "dev.relation.server.grpc.."};

    @Test
    void theCoreHasNoFrameworkAndNoDriver() {
        classes()
                .that()
                .resideInAPackage(CORE)
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                                CORE,
                                "java..",
                                "com.github.benmanes.caffeine..",
                                "com.google.common..",
                                "com.google.errorprone.annotations..",
                                "io.github.bucket4j..",
                                "io.github.resilience4j..",
                                "org.jspecify..",
                                "org.slf4j..")
                        .and(not(resideInAnyPackage("java.sql..", "java.net.."))))
                .check(MAIN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "redis", "neo4j", "counter", "cdc", "kafka", "search"})
    void aStoreModuleKnowsTheCoreAndNoOther(String module) {
        String own = "dev.relation." + module + "..";

        assertKnowOnly(new String[] {own}, own, CORE);
    }

    @Test
    void theApiKnowsNoOtherModule() {
        assertKnowOnly(API, API);
    }

    @Test
    void onlyTheWiringOfTheServerKnowsAStoreModule() {
        assertKnowOnly(
                TRANSPORTS,
                TRANSPORTS[0],
                TRANSPORTS[1],
                "dev.relation.server.auth..",
                "dev.relation.server.observe..",
                "dev.relation.v1..",
                CORE);
    }

    @Test
    void restAndGrpcReachTheDataThroughTheServicesAlone() {
        noClasses()
                .that()
                .resideInAnyPackage(TRANSPORTS)
                .should()
                .dependOnClassesThat(belongToAnyOf(
                                Store.class,
                                Graph.class,
                                Tables.class,
                                Snapshots.class,
                                Truth.class,
                                JobStore.class,
                                Counter.class,
                                CountLedger.class,
                                EdgeWriter.class,
                                PairActions.class,
                                Standings.class,
                                GraphReader.class,
                                ListStreams.class,
                                Prospects.class,
                                Suggester.class,
                                StatsReader.class)
                        .or(resideInAnyPackage(
                                "java.sql..", "io.lettuce..", "org.neo4j..", "org.springframework.data..")))
                .check(MAIN);
    }

    private static void assertKnowOnly(String[] packages, String... known) {
        noClasses()
                .that()
                .resideInAnyPackage(packages)
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.relation..").and(not(resideInAnyPackage(known))))
                .check(MAIN);
    }
}
