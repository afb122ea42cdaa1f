package dev.relation.neo4j;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code relation.graph}.
 *
 * @param enabled whether there is a Neo4j
 */
@ConfigurationProperties("relation.graph")
record GraphSettings(@DefaultValue("true") boolean enabled) {}
