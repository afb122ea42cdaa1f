package dev.relation.server.rest.json;

import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** RFC 3339 in UTC with three decimals. A page holds many, and a {@code DateTimeFormatter} would be most of its cost. */
final class Times {
    private static final byte[] TEMPLATE = "0000-00-00T00:00:00.000Z".getBytes(StandardCharsets.US_ASCII);

    private Times() {}

    static String format(long epochMs) {
        return new String(bytes(epochMs), StandardCharsets.US_ASCII);
    }

    static byte[] bytes(long epochMs) {
        var time = LocalDateTime.ofEpochSecond(Math.floorDiv(epochMs, 1000), 0, ZoneOffset.UTC);
        byte[] text = TEMPLATE.clone();
        put(text, 0, time.getYear() / 100);
        put(text, 2, time.getYear() % 100);
        put(text, 5, time.getMonthValue());
        put(text, 8, time.getDayOfMonth());
        put(text, 11, time.getHour());
        put(text, 14, time.getMinute());
        put(text, 17, time.getSecond());
        int millis = Math.floorMod(epochMs, 1000);
        put(text, 20, millis / 10);
        text[22] += (byte) (millis % 10);
        return text;
    }

    private static void put(byte[] text, int at, int twoDigits) {
        text[at] += (byte) (twoDigits / 10);
        text[at + 1] += (byte) (twoDigits % 10);
    }
}
