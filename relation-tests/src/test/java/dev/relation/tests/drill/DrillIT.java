package dev.relation.tests.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.drill.Drill;
import dev.relation.drill.Report;
import dev.relation.drill.fault.Fault;
import dev.relation.server.RelationServer;
import dev.relation.stack.StackOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs after packaging, when the server's classes come from its jar. */
class DrillIT {
    @Test
    void everyPromiseHoldsThroughFaultsWhileTwoInstancesAddAShard() throws Exception {
        Path jar = Path.of(RelationServer.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<Fault> faults = List.of(
                new Fault(Fault.Kind.FREEZE, "redis", Duration.ofSeconds(3)),
                new Fault(Fault.Kind.RESTORE, "redis", Duration.ZERO),
                // The move begins here.
                new Fault(Fault.Kind.KILL, "mysql-1", Duration.ofSeconds(1)),
                new Fault(Fault.Kind.FREEZE, "server-1", Duration.ofMillis(4500)),
                new Fault(Fault.Kind.FREEZE, "neo4j", Duration.ofSeconds(3)),
                new Fault(Fault.Kind.REBUILD, "follower", Duration.ZERO),
                new Fault(Fault.Kind.KILL, "server", Duration.ZERO));
        StackOptions options = StackOptions.defaults().withServer(jar).withInstances(2);

        Report report = new Drill(options, 1, 60, faults, true).run();

        assertThat(report.violations()).withFailMessage(report::text).isEmpty();
        assertThat(report.figures().faults()).hasSameSizeAs(faults);
        assertThat(report.figures().move()).isNotNull();
        assertThat(report.figures().acknowledgedWrites()).isGreaterThan(500);
    }
}
