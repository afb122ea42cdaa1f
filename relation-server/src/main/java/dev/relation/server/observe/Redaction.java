package dev.relation.server.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.encoder.EncoderBase;
import ch.qos.logback.core.encoder.JsonEscapeUtil;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.context.ApplicationListener;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.util.PlaceholderResolutionException;

/**
 * Blots tokens and passwords out of the log. Relation's own lines hold none, but a library's exception may quote a request or
 * a URL. It works on the encoded line, and so for any format, and takes away no quote or escape of JSON.
 */
@Order(LoggingApplicationListener.DEFAULT_ORDER + 1)
final class Redaction implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final String BLOT = "[redacted]";

    /** A shorter one may be an ordinary word, which the blots would then give away. */
    private static final int MIN_SECRET_LENGTH = 12;

    private static final Pattern SECRET_SETTING = Pattern.compile("(?i).*(password|secret|tracing.headers.+)");

    /** Each keeps its first group. */
    private static final List<Pattern> SHAPES = Stream.of(
                    "()eyJ[\\w-]{8,}+(?:\\.[\\w-]*+){0,4}",
                    "(?i)(bearer(?: |%20|\\+)++)[\\w.~+/=%-]{16,}+",
                    "(?i)((?:password|secret|token)=)[^\\s&,;)\"\\\\]++",
                    "(://[^\\s/:@\"\\\\]*+:)[^\\s/@\"\\\\]++(?=@)")
            .map(Pattern::compile)
            .toList();

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext logs) {
            List<String> secrets = secrets(event.getEnvironment());
            logs.getLogger(Logger.ROOT_LOGGER_NAME).iteratorForAppenders().forEachRemaining(appender -> {
                if (appender instanceof OutputStreamAppender<ILoggingEvent> stream) {
                    stream.setEncoder(new Blotting(stream.getEncoder(), secrets));
                }
            });
        }
    }

    /** As they are and as JSON spells them, the longest first in case one holds another. */
    private static List<String> secrets(ConfigurableEnvironment environment) {
        return environment.getPropertySources().stream()
                .flatMap(source -> source instanceof EnumerablePropertySource<?> listed
                        ? Arrays.stream(listed.getPropertyNames())
                                .filter(SECRET_SETTING.asMatchPredicate())
                                .map(name -> resolve(environment, String.valueOf(listed.getProperty(name))))
                        : Stream.empty())
                .filter(secret -> secret.length() >= MIN_SECRET_LENGTH)
                .flatMap(secret -> Stream.of(secret, JsonEscapeUtil.jsonEscapeString(secret)))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** A variable that is none of ours may refer to itself, which must not stop the start. */
    private static String resolve(ConfigurableEnvironment environment, String value) {
        try {
            return environment.resolvePlaceholders(value);
        } catch (PlaceholderResolutionException e) {
            return value;
        }
    }

    private static final class Blotting extends EncoderBase<ILoggingEvent> {
        private final Encoder<ILoggingEvent> format;
        private final List<String> secrets;

        Blotting(Encoder<ILoggingEvent> format, List<String> secrets) {
            this.format = format;
            this.secrets = secrets;
        }

        @Override
        public byte[] encode(ILoggingEvent event) {
            String line = new String(format.encode(event), UTF_8);
            for (String secret : secrets) {
                line = line.replace(secret, BLOT);
            }
            for (Pattern shape : SHAPES) {
                line = shape.matcher(line).replaceAll("$1" + BLOT);
            }
            return line.getBytes(UTF_8);
        }

        @Override
        public byte @Nullable [] headerBytes() {
            return format.headerBytes();
        }

        @Override
        public byte @Nullable [] footerBytes() {
            return format.footerBytes();
        }
    }
}
