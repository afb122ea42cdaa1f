package dev.relation.stack.plan;

import java.security.SecureRandom;
import java.util.HexFormat;

/** The passwords of a stack, and the key of its tokens. Being hexadecimal, they need no quoting anywhere. */
record Secrets(String mysql, String mysqlRoot, String redis, String neo4j, String auth) {
    private static final SecureRandom RANDOM = new SecureRandom();

    static Secrets generate() {
        return new Secrets(random(16), random(16), random(16), random(16), random(32));
    }

    private static String random(int bytes) {
        var secret = new byte[bytes];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
