package dev.relation.bench.match;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** One side's run. It has no count if it was stopped. */
record Timed(@Nullable BigInteger count, double seconds) {}
