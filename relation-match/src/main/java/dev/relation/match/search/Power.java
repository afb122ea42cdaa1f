package dev.relation.match.search;

import java.math.BigInteger;

/** The product of parts that are alike. */
final class Power extends Counter {
    private final Counter base;
    private final int exponent;

    Power(Counter base, int exponent) {
        this.base = base;
        this.exponent = exponent;
    }

    @Override
    long count() {
        long value = base.count();
        return exponent == 2 ? Math.multiplyExact(value, value) : Math.powExact(value, exponent);
    }

    @Override
    BigInteger big(int part, int parts) {
        return part == 0 ? base.exact(0, 1).pow(exponent) : BigInteger.ZERO;
    }
}
