package dev.relation.bulk.read.table;

import dev.relation.bulk.stage.BulkException;
import dev.relation.bulk.stage.Fact;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the times of one column, as numbers or as written dates, and refuses those that no follow can have. */
final class Times {
    private static final Set<String> ABSENT = Set.of("", "null", "\\n", "na", "n/a", "nan", "nat", "none");
    private static final int LONGEST_ABSENT = 4;
    private static final Duration CLOCK_LEAD = Duration.ofDays(1);

    private final long latest = Instant.now().plus(CLOCK_LEAD).toEpochMilli();
    private final ReadOptions options;
    private final WrittenTimes written;

    Times(ReadOptions options, List<String> sample) {
        this.options = options;
        written = new WrittenTimes(options.zone(), options.dateOrder(), sample);
    }

    /** Whether this is how some program writes that there is no value. MySQL has a zero date for it. */
    static boolean isAbsent(String text) {
        return text.length() <= LONGEST_ABSENT
                ? ABSENT.contains(text.toLowerCase(Locale.ROOT))
                : text.startsWith("0000-00-00");
    }

    /** Whether the value alone shows that it is a time. */
    static boolean looksLikeOne(String text) {
        return EpochTimes.isRecent(text) || WrittenTimes.matches(text);
    }

    /**
     * Gives epoch milliseconds, or {@link Fact#NO_TIME}.
     *
     * @throws IllegalArgumentException if the text is no time that a follow can have
     * @throws BulkException if day and month could swap
     */
    long parse(String text, long line) {
        if (isAbsent(text)) {
            return Fact.NO_TIME;
        }
        long millis;
        try {
            millis = EpochTimes.parse(text);
            if (millis == EpochTimes.NOT_ONE) {
                millis = written.parse(text, line);
            }
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "'%s' is not a time: %s".formatted(Row.excerpt(text), e.getMessage()), e);
        }
        if (millis < 0 || millis > latest) {
            throw new IllegalArgumentException("'%s' is %s"
                    .formatted(Row.excerpt(text), millis < 0 ? "before 1970" : "more than a day in the future"));
        }
        return millis;
    }

    String describe(String example) {
        try {
            String zone = WrittenTimes.lacksZone(example)
                    ? " (--zone " + options.zone().getId().replaceAll("^Z$", "UTC") + ")"
                    : "";
            String read = Instant.ofEpochMilli(parse(example, 0)).toString();
            return read.equals(example)
                    ? "such as " + read
                    : "where %s is %s%s".formatted(Row.excerpt(example), read, zone);
        } catch (IllegalArgumentException | BulkException unreadable) {
            return "such as " + Row.excerpt(example);
        }
    }
}
