package dev.relation.search;

import dev.relation.core.guard.Guard;
import dev.relation.core.lane.Copy;
import dev.relation.core.reconcile.Outlet;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.search.People;
import java.time.Duration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Offers search on the server that {@code relation.search.url} names. Starting does not wait for that server. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(SearchSettings.class)
public class SearchConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnExpression("!environment.getProperty('relation.search.url', '').isEmpty()")
    static class On {
        @Bean
        Queries searchIndex(SearchSettings settings) {
            return new Queries(new Index(
                    settings, Duration.ofSeconds(2), new Guard(Copy.SEARCH.label(), 32, Duration.ofMillis(500))));
        }

        @Bean
        Monitor.Probe searchProbe(Queries queries) {
            return new Monitor.Probe(Copy.SEARCH.label(), queries::isUp);
        }

        /** It has a breaker of its own, which a long write would keep from closing for the queries. */
        @Bean
        Outlet searchCopy(SearchSettings settings, SlotMap slots, People people) {
            var index = new Index(settings, Duration.ofSeconds(15), new Guard("the search index", 256, Duration.ZERO));
            return new SearchCopy(index, slots, people);
        }
    }
}
