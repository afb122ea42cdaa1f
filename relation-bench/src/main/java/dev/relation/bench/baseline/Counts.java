package dev.relation.bench.baseline;

record Counts(long following, long followers) {}
