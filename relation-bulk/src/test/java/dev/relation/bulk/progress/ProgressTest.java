package dev.relation.bulk.progress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final StringWriter shown = new StringWriter();

    @Test
    void aTerminalGetsABarWithRateAndTimeLeftWhichIsThenErased() {
        try (var task = new Progress(new PrintWriter(shown), true).rows("Sending", 100_000)) {
            task.advance(50_000);
            await().untilAsserted(() -> assertThat(shown.toString())
                    .containsPattern("Sending +50% \\[=+ *] +50/100k \\(0:00:\\d\\d / 0:00:\\d\\d\\) [\\d.,]+k/s"));
        }
        assertThat(shown.toString()).endsWith("\r\033[K").doesNotContain("\n");
    }

    @Test
    void quickWorkLeavesOnlyItsMessagesInALog() {
        var progress = new Progress(new PrintWriter(shown), false);
        try (var task = progress.bytes("Reading", Progress.UNKNOWN)) {
            task.advance(5);
            progress.say("one line");
        }
        assertThat(shown.toString()).isEqualTo("one line" + System.lineSeparator());
    }
}
