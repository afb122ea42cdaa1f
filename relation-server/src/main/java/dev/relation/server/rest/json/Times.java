package dev.relation.server.rest.json;

import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** RFC 3339 in UTC with three decimals. A page holds many, and a {@code DateTimeFormatter} would be most of its cost. */
final class Times {
    private Times() {}

    static String format(long epochMs) {
        var time = LocalDateTime.ofEpochSecond(Math.floorDiv(epochMs, 1000), 0, ZoneOffset.UTC);
        char[] text = "0000-00-00T00:00:00.000Z".toCharArray();
        put(text, 3, time.getYear());
        put(text, 6, time.getMonthValue());
        put(text, 9, time.getDayOfMonth());
        put(text, 12, time.getHour());
        put(text, 15, time.getMinute());
        put(text, 18, time.getSecond());
        put(text, 22, Math.floorMod(epochMs, 1000));
        return new String(text);
    }

    private static void put(char[] text, int lastDigit, int number) {
        for (int at = lastDigit, rest = number; rest > 0; at--, rest /= 10) {
            text[at] = (char) ('0' + rest % 10);
        }
    }
}
