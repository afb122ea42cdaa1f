package dev.relation.bulk.read.table;

/** User ids as text: digits only, since {@code 1e17} has been rounded and {@code 1.000} may be a thousand. */
public final class UserIds {
    private static final long NONE = -1;

    /** Data frames write a whole number as 7.0. Below this, its trip through a double has not changed it. */
    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private UserIds() {}

    /** Throws an illegal argument that quotes the text, if it is no id. */
    public static long parse(String text) {
        long id = tryParse(text);
        if (id == NONE) {
            throw new IllegalArgumentException(
                    "'" + Row.excerpt(text) + "' is not a user id (digits only, 0 to 2^63-1)");
        }
        return id;
    }

    public static boolean isId(String text) {
        return tryParse(text) != NONE;
    }

    private static long tryParse(String text) {
        long id = text.isEmpty() ? NONE : 0;
        for (int at = 0; at < text.length(); at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return at > 0 && at == text.length() - 2 && text.endsWith(".0") && id < EXACT_IN_A_DOUBLE ? id : NONE;
            }
            if (id > Long.MAX_VALUE / 10 || id * 10 + digit < 0) {
                return NONE;
            }
            id = id * 10 + digit;
        }
        return id;
    }
}
