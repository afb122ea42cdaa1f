package dev.relation.redis;

import static java.util.Objects.requireNonNullElse;

import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.PositionStore;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Snapshots;
import io.lettuce.core.ClientOptions.DisconnectedBehavior;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties.Lettuce.Cluster.Refresh;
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
    private static final Duration REFRESH_PERIOD = Duration.ofSeconds(5);
    private static final Duration MIN_REFRESH_PAUSE = Duration.ofSeconds(2);
    private static final int MAX_QUEUED_COMMANDS = 50_000;
    private static final int MAX_COMMANDS_PER_WRITE = 64;

    @Bean
    RedisCache redisCache(
            LettuceConnectionFactory connections,
            DataRedisProperties properties,
            RedisSettings settings,
            SlotMap slots,
            Snapshots snapshots,
            PositionStore positions,
            LaneBoard board) {
        var connection = new Connection(connections, deadline(properties));
        var routes = new Routes(slots, board, new Topology(connection));
        return new RedisCache(connection, settings, routes, snapshots, positions);
    }

    /** A pool, which comes by itself if its library is there, would hand back the connection to a frozen primary. */
    @Bean
    static BeanPostProcessor redisHasNoPool() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof DataRedisProperties properties) {
                    properties.getLettuce().getPool().setEnabled(false);
                }
                return bean;
            }
        };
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
        return client -> client.commandTimeout(deadline(properties));
    }

    private static Duration deadline(DataRedisProperties properties) {
        return requireNonNullElse(properties.getTimeout(), DEADLINE);
    }

    /** Lettuce looks at a cluster again after a redirect or a lost connection, but a frozen node causes neither. */
    @Bean
    LettuceClientOptionsBuilderCustomizer redisWatchesItsCluster(DataRedisProperties properties) {
        Refresh refresh = properties.getLettuce().getCluster().getRefresh();
        return options -> {
            if (options instanceof ClusterClientOptions.Builder cluster) {
                cluster.topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .dynamicRefreshSources(refresh.isDynamicRefreshSources())
                        .enablePeriodicRefresh(requireNonNullElse(refresh.getPeriod(), REFRESH_PERIOD))
                        .adaptiveRefreshTriggersTimeout(MIN_REFRESH_PAUSE)
                        .build());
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
