package dev.relation.core.read;

import dev.relation.core.store.Source;
import java.util.Optional;

/** The stores that would now answer for a shard's users if memory did not. One is absent if none could. */
public record Route(int shard, Optional<Source> following, Optional<Source> followers) {}
