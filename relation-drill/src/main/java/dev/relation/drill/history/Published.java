package dev.relation.drill.history;

import java.util.List;

/**
 * All that the service had put in Kafka at the last audit.
 *
 * @param events in the order of each partition
 * @param deadLetters each with its reason
 */
public record Published(List<Event> events, List<String> deadLetters) {}
