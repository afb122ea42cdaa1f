package dev.relation.tests.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** What is left of a secret that a library's exception quotes. */
class RedactionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bad eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI3In0.c2ln-_0 here | bad [redacted] here
            [Authorization: bearer 0123456789abcdef01]            | [Authorization: bearer [redacted]]
            jdbc:mysql://db/r?trustStorePassword=abc&a=b          | jdbc:mysql://db/r?trustStorePassword=[redacted]&a=b
            "/v1/stats?access_token=abc"                          | "/v1/stats?access_token=[redacted]"
            redis://:abc@cache:6379                               | redis://:[redacted]@cache:6379
            denied for the "long" password                        | denied for [redacted]
            No way to verify bearer tokens at bolt://db:7687      | No way to verify bearer tokens at bolt://db:7687
            """)
    void aSecretIsBlottedOutAndTheRestStays(String quoted, String logged) {
        try (var _ = new SpringApplicationBuilder(Object.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false)
                .run(
                        "--spring.config.name=none",
                        "--elsewhere=the \"long\" password",
                        "--some.password=${elsewhere}",
                        "--unset.secret=${unset.secret}")) {
            var root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
            var console = (OutputStreamAppender<ILoggingEvent>) root.getAppender("CONSOLE");
            var event = new LoggingEvent("", root, Level.ERROR, "Failed", new IllegalStateException(quoted), null);

            assertThat(new String(console.getEncoder().encode(event), UTF_8))
                    .contains("IllegalStateException: " + logged + System.lineSeparator());
        }
    }
}
