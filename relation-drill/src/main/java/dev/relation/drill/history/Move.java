package dev.relation.drill.history;

import java.util.List;
import java.util.Map;

/**
 * The moving of slots to an added shard.
 *
 * @param homes the shard that held each user's account afterwards
 * @param complaints why the drill gave up waiting for it, or what it left wrong
 */
public record Move(String to, Span span, Map<Long, String> homes, List<String> complaints) {}
