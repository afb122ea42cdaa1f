package dev.relation.bench.intake;

import java.util.ArrayList;
import java.util.List;

/** The rate of each tenth of a burst, from samples of its progress, which is taken to be even between two of them. */
final class Tenths {
    private final long size;
    private final List<Long> rates = new ArrayList<>();
    private long lastCount;
    private double lastSeconds;
    private double tenthBegan;

    Tenths(long size) {
        this.size = size;
    }

    /** Gives the rates of the tenths that this sample completes. */
    List<Long> note(long count, double seconds) {
        int before = done();
        while (count * 10 >= size * (done() + 1)) {
            double share = (size * (done() + 1) / 10.0 - lastCount) / (count - lastCount);
            double ended = lastSeconds + share * (seconds - lastSeconds);
            rates.add(Math.round(size / 10.0 / (ended - tenthBegan)));
            tenthBegan = ended;
        }
        // Offsets move in steps, and the time since the last one belongs to the next.
        if (count > lastCount) {
            lastCount = count;
            lastSeconds = seconds;
        }
        return rates().subList(before, done());
    }

    int done() {
        return rates.size();
    }

    List<Long> rates() {
        return List.copyOf(rates);
    }
}
