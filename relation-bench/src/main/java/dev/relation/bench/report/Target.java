package dev.relation.bench.report;

import java.math.BigDecimal;

/** A bound on a figure, such as at least 3x or at most 100 ms. */
public record Target(boolean atLeast, double bound, String unit) {
    public static Target atLeast(double ratio) {
        return new Target(true, ratio, "x");
    }

    public static Target atMost(double bound, String unit) {
        return new Target(false, bound, unit);
    }

    boolean isMetBy(double figure) {
        return atLeast ? figure >= bound : figure <= bound;
    }

    @Override
    public String toString() {
        return (atLeast ? ">= " : "<= ")
                + BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString()
                + unit;
    }
}
