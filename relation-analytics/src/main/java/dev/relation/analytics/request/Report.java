package dev.relation.analytics.request;

import java.io.Serializable;
import java.util.Map;

/** What a job found, as the fields of a JSON object and as text for a terminal. */
public record Report(Map<String, Object> fields, String text) implements Serializable {}
