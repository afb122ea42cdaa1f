package dev.relation.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.List;

/** The table that a script returned. */
record Reply(List<?> parts) {
    boolean isEmpty() {
        return parts.isEmpty();
    }

    long number(int index) {
        return (Long) parts.get(index);
    }

    byte[] bytes(int index) {
        return (byte[]) parts.get(index);
    }

    String text(int index) {
        return new String(bytes(index), US_ASCII);
    }

    Reply table(int index) {
        return new Reply((List<?>) parts.get(index));
    }
}
