package dev.relation.bench.baseline;

record Entry(long user, long since) {}
