package dev.relation.mysql;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach the shards.
 *
 * @param urls a JDBC URL for each shard, in the order of their numbers
 * @param startTimeout how long start-up waits for a shard to answer
 * @param tombstoneAge how long the row of an ended follow is kept
 */
@ConfigurationProperties("relation.mysql")
public record MySqlSettings(
        @DefaultValue List<String> urls,
        @DefaultValue("relation") String username,
        @DefaultValue("") String password,
        @DefaultValue("60s") Duration startTimeout,
        @DefaultValue("45d") Duration tombstoneAge) {
    public MySqlSettings {
        checkArgument(!username.isBlank(), "relation.mysql.username must not be empty");
        checkArgument(startTimeout.toSeconds() >= 1, "relation.mysql.start-timeout must be at least 1s");
        // A lane that is behind would write a purged row to the follower table again.
        checkArgument(tombstoneAge.toHours() >= 1, "relation.mysql.tombstone-age must be at least 1h");
    }

    @Override
    public String toString() {
        return username + " on " + urls.size() + " shards";
    }
}
