package dev.relation.server.wiring;

import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.read.Freshness;
import dev.relation.core.read.GraphReader;
import dev.relation.core.read.ListStreams;
import dev.relation.core.read.LocalCache;
import dev.relation.core.read.MemoryRoute;
import dev.relation.core.read.RecentWriters;
import dev.relation.core.read.Router;
import dev.relation.core.read.SearchReader;
import dev.relation.core.read.StatsReader;
import dev.relation.core.read.memory.Memory;
import dev.relation.core.read.memory.SharedFills;
import dev.relation.core.read.suggest.Popular;
import dev.relation.core.read.suggest.Prospects;
import dev.relation.core.read.suggest.Suggester;
import dev.relation.core.service.Exports;
import dev.relation.core.service.Names;
import dev.relation.core.service.Reads;
import dev.relation.core.service.Suggestions;
import dev.relation.core.service.admin.GraphExport;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Sides;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Store;
import dev.relation.core.store.count.Counter;
import dev.relation.mysql.MySqlCluster;
import dev.relation.redis.RedisCache;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;

/** From a question to the store that answers it. */
@Configuration(proxyBeanMethods = false)
@Import({
    MemoryRoute.class,
    GraphReader.class,
    StatsReader.class,
    SearchReader.class,
    ListStreams.class,
    Policy.class,
    Reads.class,
    Names.class,
    Exports.class,
    GraphExport.class
})
class ReadWiring {
    /** One part in this many of the local cache holds answers, and the rest users. */
    private static final int ANSWERS_SHARE = 16;

    @Bean
    Store mysqlStore(MySqlCluster mysql, Counter counter) {
        return mysql.store(counter);
    }

    @Bean
    Freshness freshness(SlotMap slots, LaneBoard board, Settings settings) {
        return new Freshness(slots, board, settings.maxStaleness());
    }

    @Bean
    RecentWriters recentWriters(Settings settings) {
        return new RecentWriters(settings.maxStaleness());
    }

    @Bean
    LocalCache localCache(Freshness freshness, Settings settings) {
        return new LocalCache(freshness, settings.localCacheBytes() / ANSWERS_SHARE);
    }

    /** Redis fills through it too. */
    @Bean
    @Primary
    SharedFills sharedFills(SlotMap slots, Sides sides, @Qualifier("snapshots") Snapshots alone) {
        return new SharedFills(slots, sides, alone);
    }

    @Bean
    Memory memory(SlotMap slots, LaneBoard board, Sides sides, SharedFills fills, Settings settings) {
        return new Memory(
                slots, board, sides, fills, settings.localCacheBytes() - settings.localCacheBytes() / ANSWERS_SHARE);
    }

    @Bean
    Router router(SlotMap slots, Freshness freshness, List<Store> stores, Settings settings) {
        return new Router(slots, freshness, stores, settings.limits().deepPagesPerSecond());
    }

    @Bean
    Suggestions suggestions(SlotMap slots, GraphReader graph, Prospects prospects, LocalCache cache, Quotas quotas) {
        var popular = new Popular(slots, prospects, cache::clearedAt);
        return new Suggestions(new Suggester(slots, graph, prospects, popular), quotas);
    }

    @Bean
    MeterBinder redisLookups(RedisCache redis) {
        Map<String, ToDoubleFunction<RedisCache>> results = Map.of("hit", RedisCache::hits, "miss", RedisCache::misses);
        return registry ->
                results.forEach((result, count) -> FunctionCounter.builder("relation.redis.lookups", redis, count)
                        .description("Reads of Redis, by whether they needed a fill from MySQL")
                        .tag("result", result)
                        .register(registry));
    }
}
