package dev.relation.kafka.broker;

import static com.google.common.base.Preconditions.checkArgument;

import dev.relation.core.shard.SlotMap;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of Kafka, beside {@code spring.kafka.*}. docs/configuration.md describes them.
 *
 * @param commands off unless asked for, since whoever can write to their topic acts for any user
 * @param prefix begins the name of each topic, group and transaction
 * @param partitions of each topic that has to be created
 */
@ConfigurationProperties("relation.kafka")
public record KafkaSettings(
        @DefaultValue("false") boolean enabled,
        @DefaultValue("true") boolean events,
        @DefaultValue("false") boolean commands,
        @DefaultValue("relation") String prefix,
        @DefaultValue("12") int partitions) {
    public KafkaSettings {
        checkArgument(
                prefix.matches("[\\w.-]{1,200}"), "relation.kafka.prefix must be letters, digits, '.', '_' and '-'");
        checkArgument(
                partitions >= 1 && partitions <= SlotMap.SLOTS,
                "relation.kafka.partitions must be from 1 to %s",
                SlotMap.SLOTS);
    }

    public String eventsTopic() {
        return prefix + ".events";
    }

    /** Also the name of its consumer group. */
    public String commandsTopic() {
        return prefix + ".commands";
    }

    public String deadLettersTopic() {
        return commandsTopic() + ".dead";
    }
}
