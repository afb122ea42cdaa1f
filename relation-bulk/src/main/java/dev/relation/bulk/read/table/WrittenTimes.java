package dev.relation.bulk.read.table;

import dev.relation.bulk.read.table.ReadOptions.DateOrder;
import dev.relation.bulk.stage.BulkException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times as ISO 8601, SQL and spreadsheets write them. For one thread. */
final class WrittenTimes {
    private static final Pattern FORM = Pattern.compile("""
            (?ix) (?: (?:mon|tue|wed|thu|fri|sat|sun) [a-z]* ,? \\h+ )??
            (\\d{1,4}+ | [a-z]{3,9}) [-/.,\\h]++ (\\d\\d?+ | [a-z]{3,9}) [-/.,\\h]++ (\\d{4} | \\d\\d?)
            (?: (?:T | ,? \\h++) (\\d\\d?+) : (\\d\\d) (?: : (\\d\\d) (?: [.,] (\\d{1,9}+) )? )? \\h*+ ([ap]m)? \\h*+
                (Z | UTC | GMT | [+-] \\d\\d (?: :? \\d\\d)? )? (?: \\h UTC | \\[ [^\\]]+ \\] )? )?""");
    private static final int HOUR = 4;
    private static final int MINUTE = 5;
    private static final int SECOND = 6;
    private static final int FRACTION = 7;
    private static final int HALF_DAY = 8;
    private static final int OFFSET = 9;

    private final Matcher parts = FORM.matcher("");
    private final ZoneId zone;
    private final boolean orderIsGiven;
    private final @Nullable DateOrder order;
    private String text = "";

    /** Unless it is given, the order of day and month is the one that the sample proves, if any. */
    WrittenTimes(ZoneId zone, @Nullable DateOrder given, List<String> sample) {
        this.zone = zone.normalized();
        orderIsGiven = given != null;
        List<DateOrder> proven = sample.stream()
                .map(value -> match(value) && isNumber(1) && isNumber(2) && length(3) == 4 ? provenOrder() : null)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        order = given == null && proven.size() == 1 ? proven.getFirst() : given;
    }

    static boolean matches(String text) {
        return FORM.matcher(text).matches();
    }

    static boolean lacksZone(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches() && parts.group(OFFSET) == null;
    }

    /** Gives epoch milliseconds, or throws a {@link DateTimeException}. */
    long parse(String value, long line) {
        long usual = UsualTimes.parse(value, zone);
        if (usual != UsualTimes.NOT_ONE) {
            return usual;
        }
        if (!match(value)) {
            throw new DateTimeException("write it as 2024-01-31T09:30:00Z, or as seconds since 1970");
        }
        return ZonedDateTime.of(date(line), clock(), zone()).toInstant().toEpochMilli();
    }

    private boolean match(String value) {
        text = value;
        return parts.reset(value).matches();
    }

    private LocalDate date(long line) {
        if (isNumber(1) && length(1) == 4) {
            return LocalDate.of(number(1), month(2), number(3));
        }
        boolean dayFirst = !isNumber(2) || (isNumber(1) && order(line) == DateOrder.DMY);
        int year = length(3) == 4 ? number(3) : 1970 + (number(3) + 30) % 100;
        return LocalDate.of(year, month(dayFirst ? 2 : 1), number(dayFirst ? 1 : 2));
    }

    private DateOrder order(long line) {
        // With a short year, 24/01/02 may also begin with the year.
        if (order != null && (orderIsGiven || length(3) == 4)) {
            return order;
        }
        if (length(3) == 4 && (provenOrder() != null || number(1) == number(2) || number(1) > 12)) {
            return Objects.requireNonNullElse(provenOrder(), DateOrder.DMY);
        }
        throw new BulkException("line %d: cannot tell the day from the month in '%s'. Give --date-order dmy or mdy"
                .formatted(line, Row.excerpt(text)));
    }

    private @Nullable DateOrder provenOrder() {
        boolean firstIsDay = number(1) > 12;
        boolean secondIsDay = number(2) > 12;
        return firstIsDay == secondIsDay ? null : firstIsDay ? DateOrder.DMY : DateOrder.MDY;
    }

    private int month(int group) {
        if (isNumber(group)) {
            return number(group);
        }
        return Arrays.stream(Month.values())
                .filter(month -> month.name().regionMatches(true, 0, text, parts.start(group), length(group)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(parts.group(group) + " is no month"))
                .getValue();
    }

    private LocalTime clock() {
        int hour = number(HOUR);
        if (length(HALF_DAY) > 0) {
            hour = hour % 12 + (parts.group(HALF_DAY).equalsIgnoreCase("pm") ? 12 : 0);
        }
        int nanos = number(FRACTION);
        for (int digits = length(FRACTION); digits < 9; digits++) {
            nanos *= 10;
        }
        return LocalTime.of(hour, number(MINUTE), number(SECOND), nanos);
    }

    private ZoneId zone() {
        if (length(OFFSET) == 0) {
            return zone;
        }
        return Character.isLetter(text.charAt(parts.start(OFFSET)))
                ? ZoneOffset.UTC
                : ZoneOffset.of(parts.group(OFFSET));
    }

    private boolean isNumber(int group) {
        return Character.isDigit(text.charAt(parts.start(group)));
    }

    /** Zero for a part that is left out. */
    private int number(int group) {
        if (length(group) > 0 && !isNumber(group)) {
            throw new DateTimeException(parts.group(group) + " is no day");
        }
        return length(group) == 0 ? 0 : Integer.parseInt(text, parts.start(group), parts.end(group), 10);
    }

    private int length(int group) {
        return parts.end(group) - parts.start(group);
    }
}
