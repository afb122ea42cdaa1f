package dev.relation.bench.work;

import java.time.Duration;

/**
 * How long to measure.
 *
 * @param warmUp the longest that one warm-up may take
 */
public record Schedule(Duration round, int rounds, Duration warmUp) {
    Duration allRounds() {
        return round.multipliedBy(rounds);
    }
}
