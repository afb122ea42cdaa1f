package dev.relation.kafka.broker;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import dev.relation.core.guard.Futures;
import dev.relation.core.guard.Guard;
import dev.relation.core.guard.Guarded;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;

/** The cluster that {@code spring.kafka.*} names. It connects on first use, so starting does not wait for it. */
public final class Broker implements Guarded, AutoCloseable {
    /** Longer than any of the clients' own deadlines. */
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Map<String, Object> PROMPT = Map.of(
            "request.timeout.ms", 3000,
            "default.api.timeout.ms", 3000,
            "socket.connection.setup.timeout.ms", 3000,
            "retry.backoff.ms", 10,
            "enable.metrics.push", false);

    private final KafkaConfigBuilder configured;
    private final KafkaSettings settings;
    private final Guard guard = new Guard("kafka", 256, Duration.ZERO);
    private @Nullable Admin admin;

    public Broker(KafkaProperties properties, KafkaSettings settings) {
        configured = KafkaConfigBuilder.of(properties);
        this.settings = settings;
    }

    public KafkaSettings settings() {
        return settings;
    }

    public boolean isUp() {
        try {
            return !ask(client -> client.describeCluster().nodes()).isEmpty();
        } catch (RefusedException e) {
            return false;
        }
    }

    /** Creates those of the topics that are missing, with the cluster's own replication and retention. */
    public void createTopics(Map<String, String> config, String... topics) {
        for (String topic : Sets.difference(
                Set.of(topics), ask(client -> client.listTopics().names()))) {
            var wanted = new NewTopic(topic, Optional.of(settings.partitions()), Optional.empty()).configs(config);
            try {
                Futures.await(admin().createTopics(List.of(wanted)).all(), PATIENCE, "Kafka");
            } catch (TopicExistsException e) {
                // Another lane or instance came first.
            }
        }
    }

    /** Nothing, if there is no such topic. */
    public Optional<TopicDescription> describe(String topic) {
        return ask(client -> client.describeTopics(Set.of(topic))
                .allTopicNames()
                .toCompletionStage()
                .thenApply(found -> Optional.ofNullable(found.get(topic)))
                .exceptionallyCompose(
                        failure -> Throwables.getRootCause(failure) instanceof UnknownTopicOrPartitionException
                                ? CompletableFuture.completedStage(Optional.empty())
                                : CompletableFuture.failedStage(failure))
                .toCompletableFuture());
    }

    public <T> T ask(Function<Admin, Future<T>> question) {
        return guard.call(() -> Futures.await(question.apply(admin()), PATIENCE, "Kafka"));
    }

    /** Settings for a producer of bytes. The operator's outrank the usual ones, but not those that correctness needs. */
    public Map<String, Object> producer(Map<String, Object> needed) {
        var usual = Map.<String, Object>of(
                "compression.type",
                "zstd",
                "batch.size",
                128 * 1024,
                "max.block.ms",
                5000,
                "delivery.timeout.ms",
                8000);
        return merged(List.of(PROMPT, usual, configured.producer().build(), Map.of("acks", "all"), needed));
    }

    public Map<String, Object> consumer(Map<String, Object> usual, Map<String, Object> needed) {
        return merged(List.of(
                Map.of("enable.metrics.push", false),
                usual,
                configured.consumer().build(),
                needed));
    }

    @Override
    public List<Guard> guards() {
        return List.of(guard);
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    /** Creating a client fails while the name of the broker does not resolve. */
    private synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(merged(List.of(PROMPT, configured.admin().build())));
        }
        return admin;
    }

    private static Map<String, Object> merged(List<Map<String, Object>> layers) {
        Map<String, Object> all = new HashMap<>();
        layers.forEach(all::putAll);
        return all;
    }
}
