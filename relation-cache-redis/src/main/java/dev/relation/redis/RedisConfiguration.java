package dev.relation.redis;

import static java.util.Objects.requireNonNullElse;

import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.PositionStore;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Snapshots;
import io.lettuce.core.ClientOptions.DisconnectedBehavior;
import io.lettuce.core.ReadFrom;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientConfigurationBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Offers a {@link RedisCache} on the connection that {@code spring.data.redis} describes. Redis may be down. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(RedisSettings.class)
public class RedisConfiguration {
    private static final Duration DEADLINE = Duration.ofMillis(200);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration MAX_RECONNECT_DELAY = Duration.ofMillis(500);
    private static final int MAX_QUEUED_COMMANDS = 50_000;
    private static final int MAX_COMMANDS_PER_WRITE = 64;

    @Bean
    RedisCache redisCache(
            LettuceConnectionFactory connections,
            RedisSettings settings,
            SlotMap slots,
            Snapshots snapshots,
            PositionStore positions,
            LaneBoard board) {
        return new RedisCache(new Connection(connections), settings, new Epochs(slots, board), snapshots, positions);
    }

    /** By default Lettuce keeps commands without limit while Redis is away, and sends them when it is back. */
    @Bean
    LettuceClientOptionsBuilderCustomizer redisFailsFast(DataRedisProperties properties) {
        return options -> options.disconnectedBehavior(DisconnectedBehavior.REJECT_COMMANDS)
                .replayFilter(_ -> true)
                .requestQueueSize(MAX_QUEUED_COMMANDS)
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(requireNonNullElse(properties.getConnectTimeout(), CONNECT_TIMEOUT))
                        .build());
    }

    @Bean
    LettuceClientConfigurationBuilderCustomizer redisDeadline(DataRedisProperties properties) {
        return client -> {
            client.commandTimeout(requireNonNullElse(properties.getTimeout(), DEADLINE));
            if (properties.getSentinel() != null) {
                // Without it the client stays on a frozen primary, and reads old values when that thaws.
                client.readFrom(ReadFrom.UPSTREAM);
            }
        };
    }

    @Bean
    ClientResourcesBuilderCustomizer redisTransport() {
        return resources -> resources
                .reconnectDelay(Delay.exponential(Duration.ofMillis(10), MAX_RECONNECT_DELAY, 2, TimeUnit.MILLISECONDS))
                .nettyCustomizer(new NettyCustomizer() {
                    // Commands that are ready together share one system call.
                    @Override
                    public void afterChannelInitialized(Channel channel) {
                        channel.pipeline().addFirst(new FlushConsolidationHandler(MAX_COMMANDS_PER_WRITE, true));
                    }
                });
    }
}
