package dev.relation.match.search;

import java.math.BigInteger;

/** The cheaper factor comes first, since it may be zero. A split goes to the dearer. */
final class Product extends Counter {
    private final Counter cheaper;
    private final Counter dearer;

    Product(Counter cheaper, Counter dearer) {
        this.cheaper = cheaper;
        this.dearer = dearer;
    }

    @Override
    long count() {
        long first = cheaper.count();
        return first == 0 ? 0 : Math.multiplyExact(first, dearer.count());
    }

    @Override
    long count(int part, int parts) {
        long first = cheaper.count();
        return first == 0 ? 0 : Math.multiplyExact(first, dearer.count(part, parts));
    }

    @Override
    BigInteger big(int part, int parts) {
        return cheaper.exact(0, 1).multiply(dearer.exact(part, parts));
    }
}
