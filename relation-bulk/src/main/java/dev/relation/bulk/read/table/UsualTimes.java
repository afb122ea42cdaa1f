package dev.relation.bulk.read.table;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A short cut past {@link WrittenTimes} for the form that exports and databases write, which it reads far quicker. */
final class UsualTimes {
    static final long NOT_ONE = Long.MIN_VALUE;

    private static final String SHAPE = "0000-00-00T00:00:00";
    private static final int MAX_FRACTION = 9;

    private UsualTimes() {}

    /** Gives epoch milliseconds, or {@link #NOT_ONE} for any other form or for an offset that is not zero. */
    static long parse(String text, ZoneId zoneIfNone) {
        if (text.length() < SHAPE.length()) {
            return NOT_ONE;
        }
        for (int at = 0; at < SHAPE.length(); at++) {
            char expected = SHAPE.charAt(at);
            char found = text.charAt(at);
            if (expected == '0' ? !isDigit(found) : found != expected && !(expected == 'T' && found == ' ')) {
                return NOT_ONE;
            }
        }
        int end = SHAPE.length();
        int millis = 0;
        if (text.startsWith(".", end)) {
            int limit = Math.min(text.length(), ++end + MAX_FRACTION);
            for (int worth = 100; end < limit && isDigit(text.charAt(end)); worth /= 10) {
                millis += worth * (text.charAt(end++) - '0');
            }
        }
        ZoneId zone = switch (text.substring(end)) {
            case "" -> zoneIfNone;
            case "Z", "+00", "+00:00" -> ZoneOffset.UTC;
            default -> null;
        };
        if (zone == null) {
            return NOT_ONE;
        }
        int year = pair(text, 0) * 100 + pair(text, 2);
        var time = LocalDateTime.of(year, pair(text, 5), pair(text, 8), pair(text, 11), pair(text, 14), pair(text, 17));
        return (zone instanceof ZoneOffset fixed
                                ? time.toEpochSecond(fixed)
                                : time.atZone(zone).toEpochSecond())
                        * 1000
                + millis;
    }

    private static int pair(String text, int at) {
        return (text.charAt(at) - '0') * 10 + text.charAt(at + 1) - '0';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
