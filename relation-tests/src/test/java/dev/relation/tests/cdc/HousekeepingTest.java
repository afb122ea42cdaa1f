package dev.relation.tests.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class HousekeepingTest extends LaneFixture {
    @Test
    void anEngineLogsNoPasswordEvenAtDebug() {
        replication.close();
        var lines = new ListAppender<ILoggingEvent>();
        lines.start();
        List<Logger> loggers = Stream.of("io.debezium", "org.apache.kafka")
                .map(name -> (Logger) LoggerFactory.getLogger(name))
                .toList();
        for (Logger logger : loggers) {
            logger.setAdditive(false);
            logger.addAppender(lines);
            logger.setLevel(Level.DEBUG);
        }
        try {
            startInstance();
            awaitCaughtUp(copies);
        } finally {
            for (Logger logger : loggers) {
                logger.setLevel(Level.ERROR);
                logger.detachAppender(lines);
                logger.setAdditive(true);
            }
        }

        synchronized (lines) {
            assertThat(lines.list.stream().map(ILoggingEvent::getFormattedMessage))
                    .anyMatch(line -> line.contains("database.password"))
                    .noneMatch(line -> line.contains(origin.login().password()));
        }
    }

    @Test
    void anEngineThatIsStoppedAsItStartsOrLaterLeavesNoThreadBehind() {
        replication.close();
        await().until(() -> engines() == 0);
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        startInstance();
        await().pollInterval(Duration.ofMillis(2)).until(() -> engines() > 0);
        replication.close();
        startInstance();
        awaitCaughtUp(copies);
        replication.close();

        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .map(Thread::getName)
                .noneMatch(name -> name.matches("(mysql|debezium|blc|pool|Thread)-.*")));
    }
}
