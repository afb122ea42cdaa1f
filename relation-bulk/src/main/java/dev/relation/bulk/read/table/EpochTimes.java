package dev.relation.bulk.read.table;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as numbers since 1970. Their size gives their unit: seconds, milliseconds, microseconds or nanoseconds. */
final class EpochTimes {
    static final long NOT_ONE = Long.MIN_VALUE;

    private static final Pattern EXPONENT = Pattern.compile("\\d([.,]\\d{1,20})?[eE]\\+?\\d\\d?");
    private static final Pattern GROUPED =
            Pattern.compile("\\d{1,3}([,.'\\h])\\d{3}(?:\\1\\d{3}){1,5}(?:(?!\\1)[.,]\\d+)?");

    /** Any unit reaches this many digits in March 1973, and three more in the year 5138. */
    private static final int DIGITS_OF_SECONDS = 9;

    private static final int DIGITS_OF_MILLIS = 12;
    private static final int DIGITS_OF_MICROS = 15;
    private static final int MOST_DIGITS = 20;
    private static final long YEAR_1990 = 631_152_000_000L;

    private EpochTimes() {}

    /** Whether it is seconds or milliseconds from 1990 to about now, which few weights are. */
    static boolean isRecent(String text) {
        try {
            long millis = parse(text);
            return wholeDigits(text, 0) < DIGITS_OF_MICROS
                    && millis >= YEAR_1990
                    && millis <= System.currentTimeMillis() * 1.01;
        } catch (DateTimeException tooSmall) {
            return false;
        }
    }

    /** Gives epoch milliseconds, without any finer part, or {@link #NOT_ONE} if the text is no number. */
    static long parse(String text) {
        if (text.startsWith("-")) {
            return wholeDigits(text, 1) > 0 ? -1 : NOT_ONE;
        }
        int whole = wholeDigits(text, 0);
        boolean isPlain = whole == text.length()
                || (".,".indexOf(text.charAt(whole)) >= 0 && whole + 1 + wholeDigits(text, whole + 1) == text.length());
        if (whole == 0 || whole > MOST_DIGITS || !isPlain) {
            return whole >= 1 && whole <= 3 ? parseFormatted(text) : NOT_ONE;
        }
        if (whole < DIGITS_OF_SECONDS && !text.equals("0")) {
            throw new DateTimeException(
                    "it is too small for seconds since 1970. Write dates as 2024-01-31, or give --time-column none");
        }
        int finerUnits = whole < DIGITS_OF_MILLIS ? 0 : (whole - DIGITS_OF_SECONDS) / 3;
        long millis = 0;
        for (int digit = 0; digit < whole + 3 - 3 * finerUnits; digit++) {
            int at = digit < whole ? digit : digit + 1;
            millis = millis * 10 + (at < text.length() ? text.charAt(at) - '0' : 0);
        }
        return millis;
    }

    /** As spreadsheets show large numbers. */
    private static long parseFormatted(String text) {
        if (EXPONENT.matcher(text).matches()) {
            return parse(new BigDecimal(text.replace(',', '.')).toPlainString());
        }
        Matcher grouped = GROUPED.matcher(text);
        return grouped.matches() ? parse(text.replace(grouped.group(1), "")) : NOT_ONE;
    }

    private static int wholeDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at - from;
    }
}
