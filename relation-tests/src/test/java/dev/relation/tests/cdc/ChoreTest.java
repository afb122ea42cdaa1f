package dev.relation.tests.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.relation.core.guard.Chore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class ChoreTest {
    @Test
    void eachCauseInARunOfFailuresIsLoggedOnce() {
        var causes = new ConcurrentLinkedQueue<>(
                List.of("refused", "late by 3 ms", "refused", "late by 41 ms", "", "refused", "", ""));
        var lines = new ListAppender<ILoggingEvent>();
        lines.start();
        var logger = (Logger) LoggerFactory.getLogger(Chore.class);
        logger.addAppender(lines);
        try (var _ = new Chore("Trying", Duration.ofMillis(1), () -> {
            String cause = causes.poll();
            if (cause != null && !cause.isEmpty()) {
                throw new IllegalStateException(cause);
            }
        })) {
            await().until(causes::isEmpty);
        } finally {
            logger.detachAppender(lines);
        }

        assertThat(List.copyOf(lines.list))
                .filteredOn(line -> line.getLevel().equals(Level.WARN))
                .map(ILoggingEvent::getFormattedMessage)
                .filteredOn(line -> line.startsWith("Trying"))
                .map(line -> line.substring(line.lastIndexOf(": ") + 2))
                .containsExactly("refused", "late by 3 ms", "refused");
    }
}
