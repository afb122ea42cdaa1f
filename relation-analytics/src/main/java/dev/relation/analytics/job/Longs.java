package dev.relation.analytics.job;

import java.io.Serializable;
import java.util.Arrays;

/** A growing list of unboxed numbers. As a message it merges in linear time, however many followers a user has. */
final class Longs implements Serializable {
    private static final long serialVersionUID = 1;

    private long[] values;
    private int size;

    Longs(long... values) {
        this.values = values;
        size = values.length;
    }

    void add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2 + 2);
        }
        values[size++] = value;
    }

    Longs addAll(Longs more) {
        for (int i = 0; i < more.size; i++) {
            add(more.values[i]);
        }
        return this;
    }

    long get(int index) {
        return values[index];
    }

    int size() {
        return size;
    }

    long[] sorted() {
        long[] copy = Arrays.copyOf(values, size);
        Arrays.sort(copy);
        return copy;
    }
}
